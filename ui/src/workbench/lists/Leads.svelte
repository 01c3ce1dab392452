<!-- Things to look into: likely caps, searches for controls that seem absent, and text aimed at reviewers. -->
<script lang="ts">
  import type { Site } from '$bindings/Site';
  import FailureNotice from '../../shared/FailureNotice.svelte';
  import { visible } from '../../shared/text';
  import { getBench } from '../bench.svelte';
  import { LEGS } from '../report/legs';
  import SteppedList from './SteppedList.svelte';
  import Where from './Where.svelte';

  interface Lead {
    kind: string;
    tone?: string;
    why: string;
    code: string;
    site?: Site;
    follow: () => void;
  }

  const bench = getBench();
  const { prompts } = bench.suggestions;

  function atSite(kind: string, site: Site, tone?: string): Lead {
    return { kind, tone, why: site.why, code: site.code.trim(), site, follow: () => bench.read(site.file, site.lines) };
  }

  const leads = $derived.by(() => {
    const found = prompts.value;
    if (!found) return [];
    const { criterion } = bench.at;
    const isHere = (id: string, site: Site): boolean =>
      bench.spec.caps.some((cap) => cap.id === id) || site.criterion === criterion;
    const caps = found.caps.flatMap(({ id, sites }) => sites.map((site) => ({ id, site })));
    return [
      ...caps.filter(({ id, site }) => isHere(id, site)).map(({ id, site }) => atSite(`${id}?`, site, 'red')),
      ...found.searches
        .filter((search) => search.criterion === criterion)
        .map(({ control, command, scope }): Lead => ({
          kind: 'Absent?',
          tone: 'amber',
          why: control,
          code: command,
          follow: () => bench.search.show(command, scope),
        })),
      ...found.reviewer_text.map((site) => atSite('To reviewers', site, 'red')),
      ...caps
        .filter(({ id, site }, index) => !isHere(id, site) && caps[index - 1]?.id !== id)
        .map(({ id, site }) => atSite(`${id}?`, site)),
      ...LEGS.flatMap(([leg, label]) =>
        bench.suggestions
          .legSites(leg)
          .slice(0, 2)
          .map((site) => atSite(label, site)),
      ),
    ];
  });
</script>

{#if prompts.failure}
  <div class="empty"><FailureNotice failure={prompts.failure} /></div>
{:else if leads.length}
  <SteppedList
    tab="leads"
    label="Leads"
    items={leads}
    rowHeight={43}
    resetOn={bench.at.criterion}
    onchoose={(lead) => lead.follow()}
  >
    {#snippet row(lead)}
      <div class="grow">
        <div class="row">
          <span class={['badge', lead.tone]}>{lead.kind}</span>
          <span class="clip">{lead.why}</span>
          {#if lead.site}<Where file={lead.site.file} line={lead.site.line} />{/if}
        </div>
        <code class="clip muted">{visible(lead.code)}</code>
      </div>
    {/snippet}
  </SteppedList>
{:else}
  <p class="empty">
    {!bench.hasCode
      ? 'Leads need the code.'
      : prompts.value
        ? `No leads for ${bench.at.criterion}.`
        : 'Reading the code for leads…'}
  </p>
{/if}

<style>
  code {
    display: block;
  }
</style>
