/** What the first frame does not show. See `later.svelte.ts`. */
export { default as BottomPane } from './BottomPane.svelte';
export { default as ChallengeList } from './challenge/ChallengeList.svelte';
export { default as CodePane } from './code/CodePane.svelte';
export { default as Outline } from './code/Outline.svelte';
export { default as Dialogs } from './dialogs/Dialogs.svelte';
export { default as Pins } from './pins/Pins.svelte';
export { default as CarryList } from './queue/CarryList.svelte';
export { default as ClaimList } from './queue/ClaimList.svelte';
export { default as Comparison } from './queue/Comparison.svelte';
export { default as SidePane } from './SidePane.svelte';
