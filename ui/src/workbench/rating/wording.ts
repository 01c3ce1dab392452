/** Starting text, and wording that a change of level has outdated. The core makes the one and finds the other. */
import type { OutdatedWording } from '$bindings/OutdatedWording';
import type { TextField } from '$bindings/TextField';
import { criterionOf, placeName, ratingOf } from '../card';
import type { Parts } from '../state/parts';

type Writing = Pick<Parts, 'audit' | 'cursor'>;

export function isCriterionBlind({ audit, cursor }: Writing): boolean {
  return audit.view.hidden.some(({ criterion }) => criterion === cursor.at.criterion);
}

/** Of the current rating, and of its criterion's summary. */
export function outdatedHere({ audit, cursor }: Writing): OutdatedWording[] {
  if (isCriterionBlind({ audit, cursor })) return [];
  const here = placeName({ at: 'rating', ...cursor.at });
  return audit.view.outdated.filter(({ at, part }) =>
    part === 'summary' ? at.criterion === cursor.at.criterion : placeName({ at: 'rating', ...at }) === here,
  );
}

export function canStartNextLevel(parts: Writing): boolean {
  const { level, gap } = ratingOf(parts.audit.card, parts.cursor.at);
  return !gap && level !== null && level !== 'L4' && level !== 'SA' && !isCriterionBlind(parts);
}

export function canStartSummary(parts: Writing): boolean {
  const { summary, alt, default: usual } = criterionOf(parts.audit.card, parts.cursor.at.criterion);
  const ratings = [usual, alt].flatMap((mechanism) => (mechanism ? Object.values(mechanism.ratings) : []));
  return !summary && ratings.some(({ finding }) => finding) && !isCriterionBlind(parts);
}

/** The field gets the focus only when its text is there, so that early keys cannot be typed over. */
export async function startText(
  { audit, layout }: Pick<Parts, 'audit' | 'layout'>,
  field: TextField,
  selector: string,
): Promise<void> {
  if (await audit.edit({ kind: 'start_text', field })) await layout.focus(selector);
}
