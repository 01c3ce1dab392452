/** The selection, for the clipboard. It comes from the file, since the page holds only the lines in view. */
import { call } from '../../api';
import { isTextField } from '../../shared/keys';
import { say } from '../../shared/toasts.svelte';
import type { Parts } from '../state/parts';

/** Text that is selected in a field or a report is the page's to copy. */
export function canCopy({ reader, layout }: Pick<Parts, 'reader' | 'layout'>): boolean {
  const page = getSelection();
  const isElsewhere = page?.isCollapsed === false && !page.anchorNode?.parentElement?.closest('.side .code');
  return reader.selection !== undefined && !layout.isComparing && !isElsewhere && !isTextField(document.activeElement);
}

export async function copySelection({ reader }: Pick<Parts, 'reader'>): Promise<void> {
  const { selection, side } = reader;
  const lines = (await side.file.settled())?.view.lines;
  if (!selection || !lines) return;
  await call('copy', { text: side.within.text ?? lines.slice(selection.first - 1, selection.last).join('\n') });
}

export async function copyLink({ audit, reader }: Pick<Parts, 'audit' | 'reader'>): Promise<void> {
  const { spot, selection } = reader;
  if (!spot || !selection) return;
  const text = await audit.run((id) => call('permalink', { id, path: spot.path, lines: selection }));
  await call('copy', { text });
  say('The link is on the clipboard.');
}
