// A display of the test's own, with a window manager. The driver's keys never pass through a keyboard layout, and it
// waits for the page after each one, so these tests press real keys.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { until, Window } from './driver.mjs';
import { scratch } from './workspace.mjs';

/** X's codes for places on the keyboard, whatever the layout. Characters stand for their place on a US keyboard. */
const ROWS = { 10: '1234567890-=', 24: 'qwertyuiop[]', 38: "asdfghjkl;'`", 51: '\\zxcvbnm,./' };
const PLACES = {
  ...Object.fromEntries(
    Object.entries(ROWS).flatMap(([first, row]) => [...row].map((key, index) => [key, Number(first) + index])),
  ),
  ...{ Tab: 23, Enter: 36, Ctrl: 37, Shift: 50, Alt: 64, CapsLock: 66, F4: 70, '<': 94, AltGr: 108, PageDown: 117 },
  Menu: 135,
  // xdotool takes a single digit for that digit's key.
  Escape: '09',
};

export class Desktop {
  #programs = [];
  #windows = [];

  /** Everything is ended with the test. */
  static async start(t, screen = '1600x1000') {
    const desktop = new Desktop();
    t.after(() => desktop.#end());
    const options = ['-displayfd', '1', '-noreset', '-nolisten', 'tcp', '-screen', '0', `${screen}x24`];
    const server = spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] });
    desktop.#programs.push(server);
    const [number] = await once(server.stdout, 'data');
    // The user's own input method and settings must take no part.
    desktop.env = { DISPLAY: `:${String(number).trim()}`, GDK_BACKEND: 'x11', GTK_IM_MODULE: 'simple' };
    const env = { ...process.env, ...desktop.env, XDG_CONFIG_HOME: scratch(), XDG_CACHE_HOME: scratch() };
    desktop.#programs.push(spawn('openbox', ['--sm-disable'], { stdio: 'ignore', env }));
    await until('the window manager', () => desktop.xdotool('get_num_desktops'));
    return desktop;
  }

  async #end() {
    for (const window of this.#windows) await window.close();
    for (const program of this.#programs.toReversed()) program.kill();
  }

  #run(program, args) {
    const env = { ...process.env, ...this.env };
    return execFileSync(program, args.map(String), { env, encoding: 'utf8', stdio: 'pipe' }).trim();
  }

  xdotool(...args) {
    return this.#run('xdotool', args);
  }

  async open(home, args = []) {
    const window = await Window.open(home, args, { keepSize: true, env: this.env });
    this.#windows.push(window);
    await until('the focus', () => window.run(() => document.hasFocus()));
    return window;
  }

  useLayout(layout) {
    // X takes the layout from the keyboard that was used last, and must have seen this one before it is changed.
    this.press('Shift');
    this.#run('setxkbmap', [layout]);
  }

  /** Each is a place, such as `y` or `Ctrl+Shift+7`. It does not wait for the page. */
  press(...chords) {
    this.xdotool('key', ...chords.map((chord) => chord.replace(/[^+]+/g, (key) => PLACES[key])));
  }

  /** Where an element's centre is, within the window. */
  async pointOf(window, selector) {
    const centre = (element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return [x + width / 2, y + height / 2].map(Math.round);
    };
    return window.run(centre, await window.find(selector));
  }

  click(point, ...options) {
    this.xdotool('mousemove', '--window', this.xdotool('getactivewindow'), ...point, 'click', ...options, 1);
  }

  /** As the user would, so that the app hears of it. */
  async close(window) {
    this.press('Alt+F4');
    await until('the window to close', () => this.#hasNoWindow());
    await window.close();
  }

  #hasNoWindow() {
    try {
      return !this.xdotool('search', '--onlyvisible', '--name', '^Rubricator$');
    } catch {
      return true;
    }
  }
}
