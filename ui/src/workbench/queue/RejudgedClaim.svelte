<!-- A claim of a re-audit, with its evidence and earlier verdicts, to be judged at the new commit. -->
<script lang="ts">
  import type { OnceJudgedClaim } from '$bindings/OnceJudgedClaim';
  import { getApp } from '../../shared/app.svelte';
  import Coded from '../../shared/Coded.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import EvidenceBody from '../EvidenceBody.svelte';
  import { getCursor } from '../state/cursor.svelte';
  import ClaimVerdicts from './ClaimVerdicts.svelte';
  import type { Reaudit } from './reaudit.svelte';
  import VerdictForm from './VerdictForm.svelte';
  import { isOwn } from './verdicts';

  let { queue, claim }: { queue: Reaudit; claim: OnceJudgedClaim } = $props();
  const app = getApp();
  const cursor = getCursor();

  const { rejudging } = $derived(queue);
  const own = $derived(rejudging.standingOn(claim.id).find((it) => !it.carried_from && isOwn(app, it.signed)));
</script>

<div class="scroll">
  <div class="stack body">
    <div class="row">
      <h2 id="claim-title">{claim.title}</h2>
      {#if claim.level}<LevelChip level={claim.level} />{/if}
      <span class="grow"></span>
      <button class="link small" onclick={() => cursor.visit(claim.place)}>Edit</button>
      <button class="link small" onclick={() => queue.leaveClaim()}>Back to the step</button>
    </div>
    <p class="prose"><Coded text={claim.text} /></p>
    <ClaimVerdicts claim={claim.id} />
    {#each claim.evidence as evidence, index (index)}
      <div
        class={['card stack evidence', { current: index === rejudging.shown }]}
        onclickcapture={() => (rejudging.shown = index)}
      >
        <EvidenceBody {evidence} />
        {#if evidence.note}<p class="prose small"><Coded text={evidence.note} /></p>{/if}
      </div>
    {/each}
  </div>
</div>
<VerdictForm claim={claim.id} given={own?.stance} signed={own?.signed} ontakeback={() => rejudging.judge(null)} />

<style>
  .body {
    padding: 10px 12px;
  }

  h2 {
    font-size: 15px;
  }

  .evidence {
    gap: 4px;
    padding: 6px 8px;
  }
</style>
