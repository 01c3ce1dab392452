/** Puts the paths and values of a merge into a reviewer's words. */
import type { Evidence } from '$bindings/Evidence';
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

export function clashTitle(path: string): string {
  const parts = path.split('/').filter((part) => !SILENT.includes(part));
  return parts.map((part) => WORDS[part] ?? part.replaceAll('_', ' ')).join(' · ');
}

export function describe(value: unknown): string {
  if (value === null || value === '' || (Array.isArray(value) && !value.length)) return '(none)';
  if (typeof value === 'boolean') return value ? 'yes' : 'no';
  if (Array.isArray(value)) return value.map((item) => `• ${describe(item)}`).join('\n');
  if (typeof value !== 'object') return String(value);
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
