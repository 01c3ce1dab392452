/** What the assistant can be asked to do, and about what. */
import type { Assignment } from '$bindings/Assignment';
import type { AuditView } from '$bindings/AuditView';
import type { Focus } from '$bindings/Focus';
import { criterionOf, placeName } from '../card';
import type { Queues } from '../queue/queues';
import type { Parts } from '../state/parts';

export const ASSIGNMENTS: Record<Assignment, { name: string; does: string }> = {
  score: { name: 'Score', does: 'It reads the code, and proposes evidence, levels and wording.' },
  verify: { name: 'Verify', does: 'It checks each claim against the code, and proposes verdicts and corrections.' },
  challenge: { name: 'Challenge', does: 'It looks for what would prove the card wrong.' },
  blind: { name: 'Rate blind', does: 'It rates without seeing the card, and you get the disagreements.' },
  reaudit: { name: 'Re-audit', does: 'It says whether each changed step still holds, and proposes new wording.' },
};

/** The usual one comes first. */
export const ASSIGNMENTS_OF: Record<AuditView['job'], [Assignment, ...Assignment[]]> = {
  score: ['score', 'challenge'],
  verify: ['verify', 'challenge', 'blind'],
  reaudit: ['reaudit', 'score', 'challenge'],
};

export interface Subject {
  name: string;
  focus: Focus;
}

export const WHOLE_AUDIT: Subject = { name: 'The whole audit', focus: { on: 'audit' } };

/** From what is in view, out to the whole audit. */
export function subjectsFor(
  assignment: Assignment,
  { audit, layout, cursor }: Pick<Parts, 'audit' | 'layout' | 'cursor'>,
  { verification, reaudit }: Queues,
): Subject[] {
  const { at, spec } = cursor;
  const wider: Subject[] = [
    { name: `${spec.id} ${spec.short_name}`, focus: { on: 'criterion', criterion: spec.id } },
    WHOLE_AUDIT,
  ];
  const isAtStep = layout.side === 'step';
  if (isAtStep && verification?.current && assignment !== 'blind')
    return [{ name: verification.current.title, focus: { on: 'claim', claim: verification.current.id } }, ...wider];
  if (isAtStep && reaudit?.current && !reaudit.prose && assignment === 'reaudit')
    return [{ name: 'This step', focus: { on: 'step', step: reaudit.current.id } }, ...wider];
  const showsRating = !isAtStep || (verification ?? reaudit)?.showsLadder;
  if (!showsRating || criterionOf(audit.card, spec.id).structural_absence) return wider;
  return [{ name: placeName({ at: 'rating', ...at }), focus: { on: 'rating', at } }, ...wider];
}
