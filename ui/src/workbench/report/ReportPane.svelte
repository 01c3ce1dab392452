<!-- Every section of the report besides the criteria, one open at a time. -->
<script lang="ts">
  import { Check, ChevronDown, ChevronRight } from 'lucide';
  import type { Component } from 'svelte';
  import Icon from '../../shared/Icon.svelte';
  import { getAudit } from '../audit.svelte';
  import { SECTION_NAMES, type Section } from '../card';
  import ModelMark from '../proposals/ModelMark.svelte';
  import { sectionAt } from '../proposals/proposal';
  import { getProposals } from '../proposals/proposals.svelte';
  import { getChecks } from '../state/checks.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import Fixes from './Fixes.svelte';
  import Gaps from './Gaps.svelte';
  import Header from './Header.svelte';
  import Headline from './Headline.svelte';
  import Limitations from './Limitations.svelte';
  import Log from './Log.svelte';
  import RuleOfTwo from './RuleOfTwo.svelte';
  import Setup from './Setup.svelte';
  import Surface from './Surface.svelte';

  const EDITORS: [Section, Component][] = [
    ['header', Header],
    ['surface', Surface],
    ['headline', Headline],
    ['gap', Gaps],
    ['rule_of_two', RuleOfTwo],
    ['fix', Fixes],
    ['setup', Setup],
    ['log', Log],
    ['limitations', Limitations],
  ];

  const audit = getAudit();
  const cursor = getCursor();
  const checks = getChecks();
  const proposals = getProposals();
  const { card } = $derived(audit);
  const sizes: Partial<Record<Section, number>> = $derived({
    gap: card.critical_findings.length,
    fix: card.fixes.length,
    setup: card.safe_setup?.steps.length ?? 0,
    log: card.reaudit_log.length,
  });
</script>

<div class="scroll">
  {#each EDITORS as [name, Editor] (name)}
    {const isOpen = $derived(cursor.section.name === name)}
    {const open = $derived(checks.problems?.filter(({ place }) => place.at === name).length)}
    {const proposed = $derived(proposals.pending.filter(({ place }) => sectionAt(place) === name).length)}
    <section data-place={SECTION_NAMES[name]}>
      <h2>
        <button
          class="quiet"
          aria-expanded={isOpen}
          onclick={() => (cursor.section = { name: isOpen ? null : name, index: null })}
        >
          {#if isOpen}<Icon of={ChevronDown} />{:else}<Icon of={ChevronRight} />{/if}
          <span class="grow">{SECTION_NAMES[name]}</span>
          {#if proposed}<ModelMark text="{proposed} proposed" />{/if}
          {#if open}
            <span class="badge amber">{open} open</span>
          {:else if name in sizes}
            <span class="badge">{sizes[name] || 'none'}</span>
          {:else if open === 0}
            <span class="green row"><Icon of={Check} /><span class="spoken">complete</span></span>
          {/if}
        </button>
      </h2>
      {#if isOpen && audit.view.hidden.length && (name === 'fix' || name === 'log')}
        <p class="muted small body">This section names levels that blind mode hides.</p>
      {:else if isOpen}<div class="stack body"><Editor /></div>{/if}
    </section>
  {/each}
</div>

<style>
  section {
    position: relative;
    border-bottom: 1px solid var(--line);
  }

  h2 button {
    width: 100%;
    height: 34px;
    border-radius: 0;
    text-align: left;
    outline-offset: -2px;
  }

  .body {
    gap: 10px;
    padding: 2px 12px 14px;
  }
</style>
