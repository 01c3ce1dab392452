<!-- The claims that were judged before this re-audit: those whose verdicts lapsed first, since they need a new look. -->
<script lang="ts">
  import Coded from '../../shared/Coded.svelte';
  import Dialog from '../../shared/Dialog.svelte';
  import { getAudit } from '../audit.svelte';
  import ClaimVerdicts from './ClaimVerdicts.svelte';
  import type { Rejudging } from './rejudging.svelte';

  let { rejudging, onclose }: { rejudging: Rejudging; onclose: () => void } = $props();
  const audit = getAudit();

  const groups = $derived.by(() => {
    const { lapsed } = rejudging;
    return [
      { heading: 'To judge again', claims: lapsed },
      { heading: 'Carried, or judged again', claims: audit.view.once_judged.filter((it) => !lapsed.includes(it)) },
    ];
  });

  function judge(claim: string): void {
    void rejudging.open(claim);
    onclose();
  }
</script>

<Dialog title="Verdicts of the earlier audit" width={720} {onclose}>
  <p class="muted">
    Support is carried while its claim and the code that it cites are as they were. A fault is carried until the claim
    says something else. Choose a claim to judge it at this commit.
  </p>
  {#each groups.filter(({ claims }) => claims.length) as { heading, claims } (heading)}
    <h3 class="caption">{heading}: {claims.length}</h3>
    {#each claims as { id, title, text } (id)}
      <div class="stack claim">
        <div class="row">
          <button type="button" class="link" onclick={() => judge(id)}><strong>{title}</strong></button>
          <span class="clip grow" title={text}><Coded {text} /></span>
        </div>
        <ClaimVerdicts claim={id} />
      </div>
    {/each}
  {/each}
</Dialog>

<style>
  .claim {
    gap: 1px;
  }

  button {
    flex: none;
  }
</style>
