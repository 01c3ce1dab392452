<!-- The verdicts on a claim of a re-audit: those of the audit before it, and then those given at this commit. -->
<script lang="ts">
  import { getAudit } from '../audit.svelte';
  import { whyNotCarried } from './reaudit.svelte';
  import VerdictLine from './VerdictLine.svelte';

  let { claim }: { claim: string } = $props();
  const audit = getAudit();

  const earlier = $derived(audit.view.earlier_verdicts.filter((verdict) => verdict.claim === claim));
  const fresh = $derived(audit.view.verdicts.filter((verdict) => verdict.claim === claim && !verdict.carried_from));
</script>

{#each earlier as verdict, index (index)}<VerdictLine {verdict} lapse={whyNotCarried(verdict)} />{/each}
{#each fresh as verdict, index (index)}<VerdictLine {verdict} />{/each}
