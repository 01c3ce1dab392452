// Pointing at text in the code pane, which has no element for most of it.
import { until } from './driver.mjs';

/** In the page: where a text starts and ends on a line of the side in use. */
function locate(line, text) {
  const row = document.querySelector(`#code [data-line="${line}"]`);
  row.scrollIntoView({ block: 'center' });
  const start = row.textContent.indexOf(text);
  const nodes = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  for (let seen = 0, node; (node = nodes.nextNode()); seen += node.length) {
    if (seen <= start && start < seen + node.length) range.setStart(node, start - seen);
    const end = start + text.length - seen;
    if (0 < end && end <= node.length) range.setEnd(node, end);
  }
  const { left, right, top, height } = range.getBoundingClientRect();
  return start >= 0 && { left: Math.ceil(left), right: Math.floor(right), y: Math.round(top + height / 2) };
}

function find(window, line, text) {
  return until(`"${text}" on line ${line}`, () => window.run(locate, line, text));
}

/** Button 2 is the right one. */
export async function clickText(window, line, text, button = 0) {
  const { left, right, y } = await find(window, line, text);
  const middle = { x: Math.round((left + right) / 2), y };
  await window.pointer(middle, middle, button);
}

export async function selectText(window, line, text) {
  const { left, right, y } = await find(window, line, text);
  await window.pointer({ x: left, y }, { x: right, y });
}

export async function dragOverNumbers(window, from, to) {
  const number = async (line) => ({
    origin: await window.find('.side.active .cm-lineNumbers .cm-gutterElement', String(line)),
    x: 0,
    y: 0,
  });
  await window.pointer(await number(from), await number(to));
}

/** What the system's clipboard holds, found by pasting it into a field that is no part of the app. */
export async function clipboard(window) {
  await window.run(() => {
    const field = document.body.appendChild(Object.assign(document.createElement('textarea'), { id: 'paste' }));
    field.style.cssText = 'position: fixed; inset: 0 auto auto 0';
    field.addEventListener('paste', (event) => {
      event.preventDefault();
      field.pasted = event.clipboardData.getData('text/plain');
    });
    field.focus();
  });
  await window.press('Ctrl+v');
  return window.run(() => {
    const field = document.querySelector('#paste');
    field.remove();
    return field.pasted;
  });
}
