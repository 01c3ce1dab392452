/** What giving a verdict has in common in a verification and a re-audit. */
import type { Edit } from '$bindings/Edit';
import type { Signature } from '$bindings/Signature';
import type { Stance } from '$bindings/Stance';
import type { AppState } from '../../shared/app.svelte';

/** `null` takes the reviewer's verdict back. */
export function verdictEdit(claim: string, stance: Stance | null): Edit {
  return stance === 'unsure' ? { kind: 'unsure', claim } : { kind: 'verdict', claim, verdict: stance };
}

/** An unsigned verdict counts as the reviewer's own. */
export function isOwn(app: AppState, { reviewer }: Signature): boolean {
  return ['', app.settings.reviewer.trim()].includes(reviewer);
}
