import { untrack } from 'svelte';
import { SvelteSet } from 'svelte/reactivity';

/** The dialogs on the screen. While there is one, keys run no commands. */
export const openDialogs = new SvelteSet<HTMLDialogElement>();

/** The returned function closes it, and hands the focus back. */
export function showModal(dialog: HTMLDialogElement): () => void {
  const opener = document.activeElement;
  dialog.showModal();
  untrack(() => openDialogs.add(dialog));
  return () => {
    dialog.close();
    openDialogs.delete(dialog);
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
}
