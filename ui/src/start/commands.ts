/** What the start screen's palette offers. */
import type { LibraryRow } from '$bindings/LibraryRow';
import type { PathKind } from '$bindings/PathKind';
import type { AppState } from '../shared/app.svelte';
import type { PaletteEntry } from '../shared/palette';
import { shortCommit, visible } from '../shared/text';
import { ZOOM_COMMANDS } from '../shared/zoom';
import { nameOf, STATE_NAMES } from './listing';
import type { Opener } from './opener.svelte';

export type StartDialog = 'import' | 'clones' | 'settings' | 'model' | 'palette';

interface StartParts {
  app: AppState;
  opener: Opener;
  libraryActions: PaletteEntry[];
  browse: (kind: PathKind) => void;
  show: (dialog: StartDialog) => void;
}

const RECENT_AUDITS = 5;

/** A large library must not bury the actions, so only its most recent audits come before them. */
export function startEntries(parts: StartParts, audits: LibraryRow[]): PaletteEntry[] {
  const toOpen = auditsToOpen(parts.app, audits);
  return toOpen.toSpliced(RECENT_AUDITS, 0, ...actions(parts), ...parts.libraryActions);
}

function actions({ app, opener, browse, show }: StartParts): PaletteEntry[] {
  return [
    { label: 'Open a clone, an address or a scorecard', run: () => document.getElementById('target')?.focus() },
    { label: 'Choose a folder to open', run: () => browse('folder') },
    { label: 'Choose a file to open', run: () => browse('file') },
    { label: 'Import a folder of scorecards', run: () => show('import') },
    { label: 'Find the audits’ clones in a folder', run: () => show('clones') },
    { label: 'Open the sample', run: () => void opener.openSample() },
    { label: 'Settings', detail: 'Your name, Markdown style, your team’s rubric', run: () => show('settings') },
    { label: 'Choose the assistant’s model', run: () => show('model') },
    { label: 'Switch between light and dark', run: () => app.toggleTheme() },
    ...Object.values(ZOOM_COMMANDS).map(({ title, keys, run }) => ({ label: title, keys: keys[0], run })),
  ];
}

/** The one that was used last comes first. */
function auditsToOpen(app: AppState, audits: LibraryRow[]): PaletteEntry[] {
  return audits
    .filter(({ deleted }) => !deleted)
    .sort((a, b) => new Date(b.touched).getTime() - new Date(a.touched).getTime())
    .map(({ id, name, commit, state, repo_url, folder }) => ({
      label: nameOf({ name }),
      detail: [shortCommit(commit), STATE_NAMES[state], visible(repo_url.replace('https://', '') || (folder ?? ''))]
        .filter(Boolean)
        .join(' · '),
      tag: 'audit',
      group: 'Open audit',
      run: () => app.open(id),
    }));
}
