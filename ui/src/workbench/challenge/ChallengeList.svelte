<script lang="ts">
  import { X } from 'lucide';
  import { getApp } from '../../shared/app.svelte';
  import LevelChip from '../../shared/LevelChip.svelte';
  import VirtualList from '../../shared/VirtualList.svelte';
  import CommandButton from '../CommandButton.svelte';
  import Progress from '../queue/Progress.svelte';
  import type { Challenge } from './challenge.svelte';

  let { queue }: { queue: Challenge } = $props();
  const app = getApp();
</script>

<div class="row head">
  <div class="grow"><Progress open={queue.open.length} all={queue.steps.length} /></div>
  <CommandButton command="putChallengeAway" icon={X} />
</div>
<VirtualList
  id="queue"
  label="Ratings to challenge"
  items={queue.steps}
  rowHeight={26}
  cursor={queue.cursor}
  onchoose={(_, index) => queue.choose(index)}
>
  {#snippet row({ id, at, level, challenged, state })}
    <LevelChip {level} />
    <span class="name">{id}</span>
    <span class="clip muted small grow">{app.rubric.criteria.find((it) => it.id === at.criterion)?.short_name}</span>
    {#if state === 'held'}
      <span class="badge green">holds</span>
    {:else if state === 'changed'}
      <span class="badge amber">was {challenged}</span>
    {/if}
  {/snippet}
</VirtualList>

<style>
  .head {
    padding: 3px 6px 3px 10px;
  }

  .name {
    flex: none;
  }
</style>
