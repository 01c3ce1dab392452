/** The short codes that name places in "Cite to": `2s`, `4b+` for an opt-in mechanism, `4:g2`, `gap1`, `step3`. */
import type { EvidencePlace } from '$bindings/EvidencePlace';

export function codeOf(place: EvidencePlace): string {
  if (!('criterion' in place)) {
    return `${place.at === 'setup' ? 'step' : place.at}${('index' in place ? (place.index ?? 0) : 0) + 1}`;
  }
  const number = place.criterion.slice(1);
  const optIn = 'mechanism' in place && place.mechanism === 'alt' ? '+' : '';
  const part = place.at === 'rating' ? place.parameter : place.cap ? `:${place.cap.replace(/^C\d+-/, '')}` : '';
  return `${number}${part}${optIn}`.toLowerCase();
}

/** It also takes names as the window writes them, such as `C2 S` and `Gap 1`, and several parameters, as in `2scd`. */
export function readCodes(typed: string): string[] {
  const joined = typed
    .toLowerCase()
    .replaceAll(/\b(gap|step)\s+(?=\d)/g, '$1')
    .replaceAll(/\bc(?=\d)/g, '')
    .replaceAll(/(^|[\s,])(\d+)\s+([scdb]+)\b/g, '$1$2$3');
  const codes = joined.split(/[\s,]+/).flatMap((word) => {
    const [, number, letters, optIn] = /^(\d+)([scdb]+)(\+?)$/.exec(word) ?? [];
    return letters ? [...letters].map((letter) => `${number}${letter}${optIn}`) : [word];
  });
  return [...new Set(codes.filter(Boolean))];
}
