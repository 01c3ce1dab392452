<!-- Things to look into: likely caps, searches for controls that seem absent, and text aimed at reviewers. -->
<script lang="ts">
  import type { Site } from '$bindings/Site';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { visible } from '../../shared/text';
  import { getReader } from '../code/reader.svelte';
  import { LEGS } from '../report/legs';
  import { getCursor } from '../state/cursor.svelte';
  import { getSearch } from '../lists/search.svelte';
  import SteppedList from '../lists/SteppedList.svelte';
  import { getSuggestions } from '../lists/suggestions.svelte';
  import Where from '../lists/Where.svelte';

  interface Hint {
    kind: string;
    tone?: string;
    why: string;
    code: string;
    site?: Site;
    follow: () => void;
  }

  const cursor = getCursor();
  const reader = getReader();
  const search = getSearch();
  const suggestions = getSuggestions();
  const { prompts } = suggestions;

  function atSite(kind: string, site: Site, tone?: string): Hint {
    return {
      kind,
      tone,
      why: site.why,
      code: site.code.trim(),
      site,
      follow: () => reader.open(site.file, site.lines),
    };
  }

  const hints = $derived.by(() => {
    const found = prompts.last;
    if (!found) return [];
    const { criterion } = cursor.at;
    const isHere = (id: string, site: Site): boolean =>
      cursor.spec.caps.some((cap) => cap.id === id) || site.criterion === criterion;
    const caps = found.caps.flatMap(({ id, sites }) => sites.map((site) => ({ id, site })));
    return [
      ...caps.filter(({ id, site }) => isHere(id, site)).map(({ id, site }) => atSite(`${id}?`, site, 'red')),
      ...found.searches
        .filter((search) => search.criterion === criterion)
        .map(({ control, command, scope }): Hint => ({
          kind: 'Absent?',
          tone: 'amber',
          why: control,
          code: command,
          follow: () => search.show(command, scope),
        })),
      ...found.reviewer_text.map((site) => atSite('To reviewers', site, 'red')),
      ...caps
        .filter(({ id, site }, index) => !isHere(id, site) && caps[index - 1]?.id !== id)
        .map(({ id, site }) => atSite(`${id}?`, site)),
      ...LEGS.flatMap(([leg, label]) =>
        suggestions
          .legSites(leg)
          .slice(0, 2)
          .map((site) => atSite(label, site)),
      ),
    ];
  });
</script>

{#if prompts.failure}
  <div class="empty"><FailureNotice failure={prompts.failure} /></div>
{:else if hints.length}
  <SteppedList
    tab="inventory"
    label="Hints"
    items={hints}
    rowHeight={43}
    resetOn={cursor.at.criterion}
    onchoose={(hint) => hint.follow()}
  >
    {#snippet row(hint)}
      <div class="grow">
        <div class="row">
          <span class={['badge', hint.tone]}>{hint.kind}</span>
          <span class="clip">{hint.why}</span>
          {#if hint.site}<Where file={hint.site.file} line={hint.site.line} />{/if}
        </div>
        <code class="clip muted">{visible(hint.code)}</code>
      </div>
    {/snippet}
  </SteppedList>
{:else}
  <p class="empty">
    {!reader.hasCode
      ? 'Hints need the code.'
      : prompts.last
        ? `No hints for ${cursor.at.criterion}.`
        : 'Reading the code for hints…'}
  </p>
{/if}

<style>
  code {
    display: block;
  }
</style>
