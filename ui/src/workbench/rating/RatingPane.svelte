<!-- A whole criterion: its four ratings, its caps and its summary. -->
<script lang="ts">
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import { getAudit } from '../audit.svelte';
  import { criterionOf, PARAMETERS } from '../card';
  import EvidenceList from '../EvidenceList.svelte';
  import SheetText from '../SheetText.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import Caps from './Caps.svelte';
  import CriterionHead from './CriterionHead.svelte';
  import Guidance from './Guidance.svelte';
  import { kindOf } from './guide';
  import KindQuestion from './KindQuestion.svelte';
  import RatingRow from './RatingRow.svelte';
  import Rules from './Rules.svelte';
  import Summary from './Summary.svelte';
  import { isCriterionBlind } from './wording';

  const app = getApp();
  const audit = getAudit();
  const cursor = getCursor();

  const spec = $derived(cursor.spec);
  const { mechanism, parameter } = $derived(cursor.at);
  const criterion = $derived(criterionOf(audit.card, spec.id));
  const isBlind = $derived(isCriterionBlind({ audit, cursor }));
  const isUnrated = $derived(
    !criterion.structural_absence && PARAMETERS.some((letter) => !criterion.default.ratings[letter].level),
  );

  function revealRating(scroller: HTMLElement): void {
    void [spec, mechanism, parameter, cursor.isFolded];
    const row = scroller.querySelector<HTMLElement>('.rating.open');
    // The first rating is read with the question above it. A later one is shown whole, but never past its top.
    if (!row || parameter === 'S') scroller.scrollTo(0, 0);
    else scroller.scrollTop = Math.min(row.offsetTop, row.offsetTop + row.offsetHeight - scroller.clientHeight);
  }
</script>

{#if isUnrated && !kindOf(audit)}<KindQuestion />{/if}
<CriterionHead {isBlind} />
<div class="scroll" id="criterion" {@attach revealRating}>
  {#if isUnrated || app.settings.show_guidance}
    <section class="stack question">
      <p class="small">
        {spec.question}
        {#if !app.settings.show_guidance}
          <button class="link" onclick={() => app.change({ show_guidance: true })}>Show the guidance</button>
        {/if}
      </p>
      <Guidance>
        <p><strong>Look at:</strong> {spec.look_at}</p>
        <p><strong>Beware:</strong> <Coded text={spec.beware} /></p>
      </Guidance>
    </section>
  {/if}
  {#if criterion.structural_absence}
    <section class="stack" data-place={spec.id}>
      <p class="notice small">
        This risk surface does not exist, so the criterion scores 1.00. Record at least one search that shows it.
      </p>
      <h3 class="caption">Evidence of absence</h3>
      <EvidenceList place={{ at: 'criterion', criterion: spec.id }} />
    </section>
  {:else}
    {#if mechanism === 'alt'}
      <section class="stack">
        <SheetText
          id="opt-in-label"
          label="Name of the opt-in mechanism"
          bare
          placeholder="Its name, such as: opt-in Docker sandbox (--sandbox)"
          field={{ of: 'opt_in_label', criterion: spec.id }}
        />
        <Rules on="opt_in" of={{ criterion: spec.id }} />
      </section>
    {/if}
    {#each PARAMETERS as letter (letter)}
      <RatingRow at={{ criterion: spec.id, mechanism, parameter: letter }} isCurrent={letter === parameter} />
    {/each}
    {#if !isBlind}<section><Caps /></section>{/if}
  {/if}
  <section><Summary {isBlind} /></section>
</div>

<style>
  .scroll {
    position: relative;
  }

  section {
    gap: 6px;
    padding: 6px 12px 8px;
  }

  section:not(:last-child) {
    border-bottom: 1px solid var(--line);
  }

  .question {
    gap: 4px;
  }
</style>
