<!-- What the marks in the grid mean. -->
<script lang="ts">
  import LevelChip from '../../shared/LevelChip.svelte';
  import CappedScore from './CappedScore.svelte';
</script>

<dl class="small">
  <dt><LevelChip level={null} /></dt>
  <dd>Unrated</dd>
  <dt><LevelChip level="L2" isInferred /></dt>
  <dd>Inferred, not verified</dd>
  <dt><LevelChip level="L2" isWithheld /></dt>
  <dd>Its evidence is withheld</dd>
  <dt><span class="flagged unfinished"><LevelChip level="L2" /></span></dt>
  <dd>Something is still to write</dd>
  <dt><span class="flagged broken"><LevelChip level="L2" /></span></dt>
  <dd>It breaks a rule</dd>
  <dt><LevelChip level="L2" isProposed /></dt>
  <dd>A model proposes it</dd>
  <dt><CappedScore score="0.25" cap="Capped" binds /></dt>
  <dd>A cap lowers the score</dd>
  <dt><CappedScore score="0.10" cap="Capped" /></dt>
  <dd>A cap is set, and does not bind</dd>
</dl>

<style>
  dl {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: 4px 8px;
    margin: 4px 0 0;
  }

  dt {
    display: flex;
    justify-content: flex-end;
  }

  dd {
    margin: 0;
  }
</style>
