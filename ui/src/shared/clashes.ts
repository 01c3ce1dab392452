/** Puts the paths and values of a merge into a reviewer's words. */
import type { BlindLevel } from '$bindings/BlindLevel';
import type { Claim } from '$bindings/Claim';
import type { Clash } from '$bindings/Clash';
import type { Evidence } from '$bindings/Evidence';
import type { Judgement } from '$bindings/Judgement';
import { lineRange } from './text';

const SILENT = ['sheet', 'card', 'criteria', 'default', 'ratings'];
const WORDS: Record<string, string> = {
  alt: 'opt-in',
  gap: 'next level',
  fixes: 'improvements',
  critical_findings: 'critical gaps',
  capability_profile: 'agent surface',
  contains: 'quote',
};

const VERDICTS = { supports: 'Supports', partly: 'Partly supported', wrong: 'Wrong' };
const ABOUT_CLAIM = /^review\/(?<what>verdicts|blind_levels)\/(?<claim>.*)$/s;

/** In a merge, each verdict holds the claim that it judged. */
type MergedVerdict = Judgement & { judged: Claim | null };

const isVerdict = (value: unknown): value is MergedVerdict =>
  typeof value === 'object' && value !== null && 'verdict' in value && 'signed' in value;

/** The claim that a clash of two verdicts is about. */
export function claimOf({ mine, theirs }: Clash): Claim | undefined {
  return [mine, theirs].filter(isVerdict).find(({ judged }) => judged)?.judged ?? undefined;
}

function claimName(id: string): string {
  const [criterion = '', kind, name = ''] = id.split(':');
  if (kind === 'absent') return `${criterion} absent`;
  if (kind !== 'default' && kind !== 'alt') return kind === 'gap' ? `${criterion} critical gap` : 'a critical gap';
  return `${criterion} ${name.length > 1 ? 'cap ' : ''}${name}${kind === 'alt' ? ' (opt-in)' : ''}`;
}

export function clashTitle(path: string): string {
  const { what, claim } = ABOUT_CLAIM.exec(path)?.groups ?? {};
  if (claim) return `${what === 'verdicts' ? 'Verdict on' : 'Blind level for'} ${claimName(claim)}`;
  const parts = path.split('/').filter((part) => !SILENT.includes(part));
  return parts.map((part) => WORDS[part] ?? part.replaceAll('_', ' ')).join(' · ');
}

export function describe(value: unknown): string {
  if (value === null || value === '' || (Array.isArray(value) && !value.length)) return '(none)';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map((item) => `• ${describe(item)}`).join('\n');
  if (typeof value !== 'object') return String(value);
  if (isVerdict(value))
    return `${VERDICTS[value.verdict]}, by ${value.signed.reviewer || 'nobody named'}${value.note && `: ${value.note}`}`;
  if ('level' in value && 'signed' in value) {
    const { level, signed } = value as BlindLevel;
    return `${level}, by ${signed.reviewer || 'nobody named'}`;
  }
  if ('kind' in value && 'note' in value) {
    const evidence = value as Evidence;
    const what =
      evidence.kind === 'citation'
        ? `${evidence.file}:${lineRange(evidence.lines)}`
        : `${evidence.search} → ${evidence.hits}`;
    return evidence.note ? `${what} (${evidence.note})` : what;
  }
  const fields = Object.entries(value).filter(([, field]) => describe(field) !== '(none)');
  return fields.map(([key, field]) => `${WORDS[key] ?? key.replaceAll('_', ' ')}: ${describe(field)}`).join('; ');
}
