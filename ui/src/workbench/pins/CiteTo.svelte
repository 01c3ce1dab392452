<!-- Sends one piece of evidence to any number of places. They can be clicked or typed. -->
<script lang="ts">
  import type { EvidencePlace } from '$bindings/EvidencePlace';
  import { getApp } from '../../shared/app.svelte';
  import Dialog from '../../shared/Dialog.svelte';
  import { count } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { shownLevel } from '../blind';
  import { evidenceAt, evidencePlaces, PARAMETERS, placeName, ratingOf } from '../card';
  import { holderOf } from '../editing/address';
  import { nameOf, type Citable } from './citable';
  import { codeOf, readCodes } from './place-codes';

  let { what, onclose }: { what: Citable; onclose: () => void } = $props();
  const app = getApp();
  const audit = getAudit();

  let typed = $state('');
  let field = $state<HTMLInputElement>();

  // A setup step cites the definition of a setting, and the formats give it no search.
  const places = $derived(evidencePlaces(audit.card).filter(({ at }) => at !== 'setup' || !what.isSearch));
  const codes = $derived(readCodes(typed));
  const chosen = $derived(places.filter((place) => codes.includes(codeOf(place))));
  const unknown = $derived(codes.filter((code) => !places.some((place) => codeOf(place) === code)));

  const rows = $derived(
    app.rubric.criteria.flatMap(({ id, short_name }) =>
      (['default', 'alt'] as const).flatMap((mechanism) => {
        const own = places.filter(
          (it) =>
            'criterion' in it && it.criterion === id && ('mechanism' in it ? it.mechanism : 'default') === mechanism,
        );
        return own.length ? [{ id, name: mechanism === 'alt' ? 'opt-in' : short_name, own }] : [];
      }),
    ),
  );
  const items = $derived(places.filter((place) => !('criterion' in place)));

  function labelOf(place: EvidencePlace): string {
    if (place.at === 'rating') {
      const level = shownLevel(audit.view, place, ratingOf(audit.card, place).level);
      return level === 'hidden' ? '?' : (level ?? '–');
    }
    if (place.at === 'gap') return audit.card.critical_findings[place.index ?? -1]?.summary ?? '';
    if (place.at === 'setup') return audit.card.safe_setup?.steps[place.index ?? -1]?.setup ?? '';
    return place.cap?.replace(/^C\d+-/, '') ?? 'Absence';
  }

  function toggle(place: EvidencePlace): void {
    const code = codeOf(place);
    typed = (codes.includes(code) ? codes.filter((other) => other !== code) : [...codes, code]).join(' ');
    field?.focus();
  }

  function onsubmit(): void {
    if (!chosen.length || unknown.length) return;
    void audit.edit({ kind: 'cite_to', evidence: what.evidence, to: chosen.map((it) => holderOf(audit.draft, it)) });
    onclose();
  }
</script>

{#snippet choice(place: EvidencePlace, lead = '')}
  {const hasIt = $derived(evidenceAt(audit.card, place)?.some((other) => nameOf(other) === what.name))}
  <button
    type="button"
    class={place.at}
    tabindex="-1"
    aria-label={placeName(place)}
    aria-pressed={chosen.includes(place)}
    title="{placeName(place)}: {hasIt ? 'it cites this already' : `type ${codeOf(place)}`}"
    disabled={hasIt}
    onclick={() => toggle(place)}
  >
    {#if lead}<strong>{lead}</strong>{/if}
    <span class="clip">{hasIt && !lead ? 'cited' : labelOf(place)}</span>
  </button>
{/snippet}

<Dialog title="Cite to…" width={items.length ? 860 : 520} {onclose} {onsubmit}>
  <code class="clip" title={what.name}>{what.name}</code>
  <input
    data-first
    aria-label="Places"
    placeholder="Click places, or type them: 2s 2cd 4b gap1 step2"
    spellcheck="false"
    bind:this={field}
    bind:value={typed}
  />
  <div class="row places small">
    <div class="cells">
      <div class="row muted" aria-hidden="true">
        <span class="name"></span>
        {#each PARAMETERS as parameter (parameter)}<span class="rating">{parameter}</span>{/each}
      </div>
      {#each rows as { id, name, own } (id + name)}
        <div class="row wrap">
          <span class="name"><span class="muted">{id}</span> {name}</span>
          {#each own as place (codeOf(place))}{@render choice(place)}{/each}
        </div>
      {/each}
    </div>
    {#if items.length}
      <div class="cells grow">
        {#each items as place (codeOf(place))}{@render choice(place, placeName(place))}{/each}
      </div>
    {/if}
  </div>
  {#snippet footer()}
    <span class={['grow clip small', unknown.length ? 'amber' : 'muted']} role="status">
      {unknown.length ? `No place is called ${unknown.join(', ')}` : chosen.map(placeName).join(', ')}
    </span>
    <button type="submit" class="primary" disabled={!chosen.length || unknown.length > 0}>
      {chosen.length ? `Cite under ${count(chosen.length, 'place')}` : 'Cite'}
    </button>
  {/snippet}
</Dialog>

<style>
  .places {
    align-items: start;
    gap: 20px;
  }

  .cells {
    display: flex;
    flex-direction: column;
    gap: 3px;
    max-width: 480px;
  }

  .cells .row {
    gap: 3px;
  }

  .name {
    width: 100px;
  }

  button {
    min-height: 23px;
    padding: 0 6px;
  }

  .rating {
    justify-content: center;
    width: 44px;
    text-align: center;
  }

  .mechanism {
    margin-left: 4px;
  }
</style>
