/** Find in this file. The editor's search does the work, and `FindBar` stands in for its panel. */
import { closeSearchPanel, openSearchPanel, search, setSearchQuery, type SearchQuery } from '@codemirror/search';
import type { EditorState, Extension } from '@codemirror/state';
import { EditorView } from '@codemirror/view';

export const MOST_COUNTED = 9999;

export const finding: Extension = search({
  // Matches are marked only while a panel is open.
  createPanel: () => ({ dom: document.createElement('div') }),
  scrollToMatch: (range) => EditorView.scrollIntoView(range, { y: 'center', xMargin: 80 }),
});

export function showMatches(view: EditorView, query: SearchQuery): () => void {
  openSearchPanel(view);
  view.dispatch({ effects: setSearchQuery.of(query) });
  return () => closeSearchPanel(view);
}

/** Where each match starts. */
export function matchesOf(state: EditorState, query: SearchQuery): number[] {
  const starts: number[] = [];
  if (!query.valid) return starts;
  const cursor = query.getCursor(state);
  for (let next = cursor.next(); !next.done && starts.length <= MOST_COUNTED; next = cursor.next())
    starts.push(next.value.from);
  return starts;
}
