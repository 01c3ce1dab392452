/** The palette's rows that depend on the rubric or the card, and so are not in the table of commands. */
import type { Choice } from '../../shared/Picker.svelte';
import { switchCap } from '../actions';
import type { Bench } from '../bench';
import { criterionOf } from '../card';
import { capsInView, misfitCaps } from '../rating/cap-list';
import { kindOf } from '../rating/guide';
import { isCriterionBlind } from '../rating/wording';
import { addFix, addGap } from '../report/edits';
import { isAtChallenge } from './challenge';

function caps(bench: Bench): Choice[] {
  const { audit, layout, cursor } = bench;
  const { criterion } = cursor.at;
  if (isCriterionBlind(bench) || criterionOf(audit.card, criterion).structural_absence) return [];
  const choice = (id: string, applies: boolean): Choice => ({
    label: applies ? `Lift cap ${id} from ${criterion}` : `Set cap ${id} on ${criterion}`,
    run() {
      layout.showSide('rating');
      switchCap(bench, id, !applies);
    },
  });
  const fitting = capsInView(bench).filter(({ isAutomatic }) => !isAutomatic);
  return [...fitting.map(({ id, applies }) => choice(id, applies)), ...misfitCaps(bench).map((id) => choice(id, true))];
}

function kinds({ app, audit }: Bench): Choice[] {
  return app.method.guide.kinds.map(({ id, label }) => ({
    label: `Kind of project: ${label}`,
    detail: id === kindOf(audit) ? 'chosen' : undefined,
    run: () => void audit.edit({ kind: 'project_kind', project: id }),
  }));
}

function offers(bench: Bench): Choice[] {
  const { proposed_gaps, proposed_fixes, hidden } = bench.audit.view;
  if (hidden.length) return [];
  return [
    ...proposed_gaps.map(({ gap }) => ({
      label: `Add the proposed gap for ${gap.criterion}`,
      run: () => void addGap(bench, gap),
    })),
    ...proposed_fixes.map(({ fix }) => ({
      label: `Add the proposed improvement of ${fix.criterion} ${fix.parameter}`,
      run: () => void addFix(bench, fix),
    })),
  ];
}

function readySearches(bench: Bench): Choice[] {
  const { cursor, search, suggestions } = bench;
  if (!isAtChallenge(bench)) return [];
  return (suggestions.prompts.last?.checklist ?? [])
    .filter(({ criterion }) => criterion === cursor.at.criterion)
    .map(({ control, command, scope }) => ({
      label: `Search again for: ${control}`,
      run: () => search.show(command, scope),
    }));
}

export function writingChoices(bench: Bench): Choice[] {
  return [...caps(bench), ...kinds(bench), ...offers(bench), ...readySearches(bench)];
}
