<!-- In the top bar: how many proposals are open, and the score if all were accepted. -->
<script lang="ts">
  import { Sparkles } from 'lucide';
  import Icon from '../../shared/Icon.svelte';
  import { count } from '../../shared/text';
  import { getAudit } from '../audit.svelte';
  import { getLayout } from '../state/layout.svelte';
  import { getProposals } from './proposals.svelte';

  const audit = getAudit();
  const layout = getLayout();
  const proposals = getProposals();

  const { would_score, held_back } = $derived(audit.view.proposals);
  const open = $derived(proposals.pending.length + held_back);
</script>

{#if open}
  <button
    class="quiet figure model"
    id="proposal-count"
    title="Show proposals (P){would_score ? '. The score is what accepting every open one would give.' : ''}"
    onclick={() => layout.showBottom('proposals')}
  >
    <Icon of={Sparkles} />{count(open, 'proposal')}
    {#if would_score && would_score.total !== audit.view.scores.total}
      <span>· would be <strong>{would_score.total}</strong></span>
    {/if}
  </button>
{/if}
