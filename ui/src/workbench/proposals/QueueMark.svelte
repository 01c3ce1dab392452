<!-- What a model makes of one step of a queue. -->
<script lang="ts">
  import ModelMark from './ModelMark.svelte';
  import { verdictWords } from './proposal';
  import { getProposals } from './proposals.svelte';

  let { id }: { id: string } = $props();
  const proposals = getProposals();

  const about = $derived(proposals.pending.filter(({ step, claim }) => (step ?? claim) === id));
  const proposal = $derived(about.find(({ is_doubt }) => is_doubt) ?? about[0]);
  const text = $derived.by(() => {
    if (proposal?.verdict) return verdictWords(proposal, proposal.verdict);
    return proposal?.level ? `rates ${proposal.level}` : 'proposes';
  });
</script>

{#if proposal}<ModelMark {text} isDoubt={proposal.is_doubt} />{/if}
