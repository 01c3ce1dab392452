// What the window keeps over a restart.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Desktop } from './desktop.mjs';
import { until } from './driver.mjs';
import { scratch } from './workspace.mjs';

const WHEEL_UP = 4;

function pageIs(window, width, height) {
  const size = () => window.run(() => `${innerWidth}x${innerHeight}`);
  return until(`a page of ${width}x${height}`, async () => (assert.equal(await size(), `${width}x${height}`), true));
}

/** A double click on the title bar. */
function toggleMaximised(desktop) {
  desktop.xdotool('getactivewindow', 'mousemove', '--window', '%1', '--', 400, -8);
  desktop.xdotool('click', '--repeat', 2, '--delay', 20, 1);
}

test('size, zoom and the maximised state are kept', async (t) => {
  const [desktop, home] = [await Desktop.start(t, '1600x1000'), scratch()];
  let window = await desktop.open(home);
  desktop.xdotool('getactivewindow', 'windowsize', 1250, 750);
  await pageIs(window, 1250, 750);
  desktop.press('Ctrl+=');
  desktop.xdotool('getactivewindow', 'mousemove', '--window', '%1', 600, 500);
  desktop.xdotool('keydown', 'ctrl', 'click', WHEEL_UP, 'keyup', 'ctrl');
  await pageIs(window, 1000, 600);
  await desktop.close(window);

  window = await desktop.open(home);
  await pageIs(window, 1000, 600);
  desktop.press('Ctrl+0');
  await pageIs(window, 1250, 750);
  const fillsScreen = () => until('the whole width', () => window.run(() => innerWidth === 1600));
  toggleMaximised(desktop);
  await fillsScreen();
  await desktop.close(window);

  window = await desktop.open(home);
  await fillsScreen();
  toggleMaximised(desktop);
  await pageIs(window, 1250, 750);
});

test('a window from a larger screen fits a smaller one', async (t) => {
  const [large, home] = [await Desktop.start(t, '1920x1200'), scratch()];
  const before = await large.open(home);
  large.xdotool('getactivewindow', 'windowsize', 1800, 1100);
  await pageIs(before, 1800, 1100);
  await large.close(before);

  const small = await Desktop.start(t, '1280x720');
  const after = await small.open(home);
  const { x, y, width, height } = await after.send('GET', '/window/rect');
  assert.ok(x >= 0 && y >= 0 && x + width <= 1280 && y + height <= 720, JSON.stringify({ x, y, width, height }));
});
