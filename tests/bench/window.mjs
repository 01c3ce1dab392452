// The measurements that need the real window.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until, Window } from '../window/driver.mjs';
import { agentRepository, sampleReport, scratch } from '../window/workspace.mjs';
import { RELEASE } from './paths.mjs';

const RUNS = 7;
const FRAME_MS = 1000 / 60;
const APP = { binary: join(RELEASE, 'rubricator'), width: 1440, height: 900 };
const EMPTY = { ...APP, binary: join(RELEASE, 'examples/empty-window'), ready: 'html' };

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function using(home, args, options, work) {
  const window = await Window.open(home, args, options);
  try {
    return await work(window);
  } finally {
    await window.close();
  }
}

/** In the page: milliseconds from a key or a click until the frame that has the text, and `also`, is painted. */
async function timeToPaint(action, selector, text, also = 'body') {
  const frame = () => new Promise(requestAnimationFrame);
  const read = () => document.querySelector(selector)?.textContent ?? '';
  // A task that is queued in a frame's callback runs once that frame is painted.
  const painted = () => new Promise((resolve) => setTimeout(resolve));
  await frame();
  await painted();
  const [start, before] = [performance.now(), read()];
  if (typeof action === 'string')
    document.body.dispatchEvent(new KeyboardEvent('keydown', { key: action, bubbles: true }));
  else action.click();
  do await frame();
  while ((text ? !read().includes(text) : read() === before) || !document.querySelector(also));
  await painted();
  return performance.now() - start;
}

/** In the page: the time of day at which a frame that has the element has been painted. */
async function timePainted(selector) {
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(selector));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.timeOrigin + performance.now();
}

/** From starting the program until its first screen is painted. Each run is a new audit. */
async function launch(args, options, selector) {
  return using(scratch(), args, { ...options, keepSize: true, ready: null }, async (window) => {
    const painted = await until('the first screen', () => window.run(timePainted, selector));
    return painted - performance.timeOrigin - window.started;
  });
}

/** The resident memory of the Rust process, in MB. The web view runs in other processes. */
function memory({ driver }) {
  const [app] = readFileSync(`/proc/${driver.pid}/task/${driver.pid}/children`, 'utf8').split(' ');
  return (readFileSync(`/proc/${app}/status`, 'utf8').match(/VmRSS:\s*(\d+)/)[1] * 1024) / 1e6;
}

async function repeatedly(measure) {
  const times = [];
  for (let run = 0; run < RUNS; run++) {
    times.push(await measure(run));
    await sleep(400);
  }
  return median(times);
}

export async function* measureWindow(clone, commit, textBytes) {
  const args = [clone, '--commit', commit];
  const frames = (work, ours, atMost) => ({
    work: `${work}, against a 60 Hz frame`,
    ours,
    baseline: FRAME_MS,
    unit: 'ms',
    atMost,
  });

  const [ours, empty] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    ours.push(await launch(args, APP, '[aria-label=Files] [role=option]'));
    empty.push(await launch([], EMPTY, 'html'));
  }
  yield {
    work: 'Launch to the rubric and file tree, against an empty window',
    ours: median(ours),
    baseline: median(empty),
    unit: 'ms',
    atMost: 1.5,
  };

  const emptyMemory = await using(scratch(), [], EMPTY, memory);
  yield* await using(scratch(), args, APP, async (window) => {
    await window.find('#suggestions');
    await window.invoke('hints', { id: 1 });
    await window.invoke('preload', { id: 1 });
    await window.invoke('tool_matrix', { id: 1 });
    await window.press('/');
    await window.type('subprocess\n');
    await window.find('#hit-count');
    const work = 'Memory beyond an empty window, after suggestions, the inventory and a search, against the text';
    const used = { work, ours: memory(window) - emptyMemory, baseline: textBytes / 1e6, unit: 'MB', atMost: 4 };
    const setLevels = (shown) =>
      repeatedly((run) => window.run(timeToPaint, String(run % 5), `[data-criterion=C1] ${shown}`));
    const [level, score] = [await setLevels('.cell'), await setLevels('.score')];
    return [
      used,
      frames('Setting a level', level, 3),
      frames('The same, until it is saved and its score shows', score, 3),
    ];
  });

  const long = (number) =>
    Array.from({ length: 10_000 }, (_, line) => `file${number}_${line} = call(${line}, "text")  # remark\n`).join('');
  const { folder, commit: pinned } = agentRepository(
    Object.fromEntries(Array.from({ length: RUNS }, (_, number) => [`long${number}.py`, long(number)])),
  );
  const card = join(scratch(), 'card.md');
  writeFileSync(card, sampleReport(pinned, APP.binary));
  yield* await using(scratch(), [card, '--repo', folder], APP, async (window) => {
    await window.find('#claim-title');
    const next = await repeatedly(() =>
      window.run(timeToPaint, 'j', '#claim-title', '', '.cm-line.selected, [aria-label=Code][hidden]'),
    );
    await window.tab('Files');
    const opening = await repeatedly(async (run) =>
      window.run(timeToPaint, await window.find('[role=option]', `long${run}.py`), '#code', `file${run}_0 `),
    );
    return [frames('The next queue item', next, 3), frames('Opening a 10,000-line file', opening, 6)];
  });
}
