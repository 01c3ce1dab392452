<!-- The criterion's name and score, and which of its mechanisms is shown. -->
<script lang="ts">
  import { ChevronLeft, ChevronRight } from 'lucide';
  import type { MechanismKind } from '$bindings/MechanismKind';
  import Segments from '../../shared/Segments.svelte';
  import AskButton from '../assistant/AskButton.svelte';
  import { getAudit } from '../audit.svelte';
  import { criterionOf } from '../card';
  import CommandButton from '../CommandButton.svelte';
  import { criterionAt } from '../proposals/proposal';
  import ProposalLink from '../proposals/ProposalLink.svelte';
  import { getCursor } from '../state/cursor.svelte';

  const MECHANISMS: [MechanismKind, string][] = [
    ['default', 'Default'],
    ['alt', 'Opt-in'],
  ];

  let { isBlind }: { isBlind: boolean } = $props();
  const audit = getAudit();
  const cursor = getCursor();

  const { id, name } = $derived(cursor.spec);
  const criterion = $derived(criterionOf(audit.card, id));
  const scored = $derived(audit.view.scores.criteria.find((other) => other.id === id));
  const shown = $derived(scored?.[cursor.at.mechanism]);
</script>

<div class="stack head">
  <div class="row title">
    <h2 class="grow clip" title={name}>{id} {name}</h2>
    <ProposalLink fits={(proposal) => criterionAt(proposal.place) === id} />
    <AskButton />
    <CommandButton command="previousCriterion" icon={ChevronLeft} />
    <CommandButton command="nextCriterion" icon={ChevronRight} />
  </div>
  {#if criterion.alt && !criterion.structural_absence}
    <div class="row">
      <Segments
        label="Mechanism"
        options={MECHANISMS}
        value={cursor.at.mechanism}
        onchoose={(mechanism) => cursor.rate({ mechanism })}
      />
      {#if shown && !isBlind}
        <span class="muted small figure clip">
          Scores {shown.score}, {scored?.counted === cursor.at.mechanism ? 'which counts' : 'which does not count'}
        </span>
      {/if}
    </div>
  {/if}
</div>

<style>
  .head {
    gap: 3px;
    padding: 5px 8px 5px 12px;
    border-bottom: 1px solid var(--line);
  }

  .title {
    gap: 2px;
  }

  h2 {
    font-size: 15px;
  }
</style>
