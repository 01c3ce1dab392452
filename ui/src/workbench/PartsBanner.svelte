<!-- Offers the packages of a monorepo as scopes, when an audit is new. -->
<script lang="ts">
  import { X } from 'lucide';
  import type { Part } from '$bindings/Part';
  import { call } from '../api';
  import IconButton from '../shared/IconButton.svelte';
  import { watch } from '../shared/request.svelte';
  import { count, visible } from '../shared/text';
  import { say } from '../shared/toasts.svelte';
  import { getAudit } from './audit.svelte';
  import CommandButton from './CommandButton.svelte';
  import { getLayout } from './state/layout.svelte';

  const MOST_OFFERED = 3;

  const audit = getAudit();
  const layout = getLayout();

  // The offer is a courtesy, so a failure shows nothing.
  const found = watch(() => (layout.isDrawn ? call('parts', { id: audit.id }) : undefined));
  const products = $derived(found.last?.is_monorepo ? found.last.parts.filter(({ kind }) => kind === 'product') : []);

  $effect(() => {
    if (found.last?.is_monorepo === false) layout.offersParts = false;
  });

  function withUses({ path, uses }: Part): string {
    return visible(uses.length ? `${path} and the ${count(uses.length, 'package')} that it uses` : path);
  }

  async function choose(part: Part): Promise<void> {
    const isSet = await audit.edit({ kind: 'scope', paths: [part.path, ...part.uses] });
    if (isSet) say(`Suggestions and searches now keep to ${withUses(part)}.`);
  }
</script>

{#if products.length}
  <div class="notice row" id="parts">
    <p>This repository has {products.length} packages. Keep to one?</p>
    {#each products.slice(0, MOST_OFFERED) as part (part.path)}
      <button class="part" title="Set the scope to {withUses(part)}" onclick={() => choose(part)}>
        <span class="clip">{visible(part.path)}</span>
        {#if part.uses.length}<span class="muted small">+{part.uses.length}</span>{/if}
        {#if part.is_leading}<span class="badge">first in the README</span>{/if}
      </button>
    {/each}
    <CommandButton command="scope" text="Choose…" quiet />
    <span class="grow"></span>
    <IconButton icon={X} label="Keep the whole repository" onclick={() => (layout.offersParts = false)} />
  </div>
{/if}

<style>
  p {
    flex: none;
    margin-right: 4px;
  }

  .part {
    flex-shrink: 1;
    min-width: 0;
  }
</style>
