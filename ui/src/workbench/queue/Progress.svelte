<script lang="ts">
  let { open, all }: { open: number; all: number } = $props();
</script>

<div class="row small">
  <progress class="grow" aria-label="Steps done" value={all - open} max={all || 1}></progress>
  <span class="muted figure" id="queue-progress">{all - open} of {all} done</span>
</div>

<style>
  progress {
    height: 5px;
    appearance: none;
  }

  progress::-webkit-progress-bar {
    border-radius: 3px;
    background: var(--line);
  }

  progress::-webkit-progress-value {
    border-radius: 3px;
    background: var(--accent);
  }
</style>
