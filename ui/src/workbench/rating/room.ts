/** One setting folds all guidance, in every criterion and section. Until it is set, only a tall window has room. */
import { MediaQuery } from 'svelte/reactivity';
import type { AppState } from '../../shared/app.svelte';

export const tallWindow = new MediaQuery('min-height: 860px');

export function showsGuidance(app: AppState): boolean {
  return app.settings.show_guidance ?? tallWindow.current;
}
