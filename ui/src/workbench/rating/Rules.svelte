<!-- The method's rules for one place. They fold away with the rest of the guidance. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import type { GuideTopic } from '$bindings/GuideTopic';
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import { getAudit } from '../audit.svelte';
  import Guidance from './Guidance.svelte';
  import { rulesAt, type Subject } from './guide';

  interface Props {
    on: GuideTopic | GuideTopic[];
    of?: Subject;
    /** Other guidance, which comes first. */
    children?: Snippet;
  }

  let { on, of, children }: Props = $props();
  const app = getApp();
  const audit = getAudit();

  const rules = $derived(rulesAt({ app, audit }, [on].flat(), of));
  const labelOf = (kind: string | undefined): string | undefined =>
    app.method.guide.kinds.find(({ id }) => id === kind)?.label;
</script>

{#if rules.length || children}
  <Guidance>
    {@render children?.()}
    {#each rules as { text, kinds }, index (index)}
      <p>
        {#if kinds.length === 1}<strong>{labelOf(kinds[0])}:</strong>{/if}
        <Coded {text} />
      </p>
    {/each}
  </Guidance>
{/if}
