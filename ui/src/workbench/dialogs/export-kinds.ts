/** What an audit can be exported as. */
import type { ExportKind } from '$bindings/ExportKind';
import type { OpenAudit } from '../audit.svelte';
import { ratingOf, ratingsOf } from '../card';

export function exportKinds(audit: OpenAudit): [kind: ExportKind, name: string, about: string][] {
  const { job } = audit.view;
  const hasHiddenEvidence =
    audit.sheet.private.length > 0 || ratingsOf(audit.card).some((at) => ratingOf(audit.card, at).withheld);
  const kinds: [kind: ExportKind, name: string, about: string, isOffered: boolean][] = [
    ['markdown', 'Report', 'Markdown', true],
    ['json', 'scorecard.json', 'The authored form', true],
    ['entry', 'entry.json', 'With computed scores', true],
    ['html', 'Page', 'One HTML file, with the code', true],
    ['verification', 'Verification report', 'What was checked, and by whom', job === 'verify'],
    ['diff_markdown', 'Diff', 'Markdown, for an issue', job !== 'score'],
    ['diff_json', 'Diff as JSON', 'For scripts', job !== 'score'],
    ['audit', 'Portable audit', 'For a colleague', true],
    ['disclosure', 'Private disclosure', 'For the maintainers only', hasHiddenEvidence],
  ];
  return kinds.filter(([, , , isOffered]) => isOffered).map(([kind, name, about]) => [kind, name, about]);
}
