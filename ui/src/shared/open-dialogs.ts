import { SvelteSet } from 'svelte/reactivity';

/** The dialogs on the screen. While there is one, keys run no commands. */
export const openDialogs = new SvelteSet<HTMLDialogElement>();
