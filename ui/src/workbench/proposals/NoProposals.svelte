<script lang="ts">
  import CommandButton from '../CommandButton.svelte';
</script>

<div class="scroll pane">
  <div class="stack empty" id="no-proposals">
    <h2>A model can read the code and propose. You decide.</h2>
    <p class="small">
      It can propose evidence, ratings, verdicts and wording. Rubricator checks every citation against the commit, and
      nothing reaches the card until you accept it.
    </p>
    <div class="ways small">
      <CommandButton command="connect" text="Connect a model…" />
      <p>If you use Claude Code, Codex, Cursor or another MCP client.</p>
      <CommandButton command="askAboutAll" text="Ask the assistant…" />
      <p>With a provider’s key, or a model on your own machine.</p>
    </div>
  </div>
</div>

<style>
  .empty {
    max-width: 520px;
    padding-block: 8px;
    text-align: left;
  }

  h2 {
    color: var(--text);
  }

  .ways {
    display: grid;
    grid-template-columns: auto 1fr;
    align-items: center;
    gap: 6px 10px;
    margin-top: 2px;
  }

  .ways :global(button) {
    justify-content: center;
    color: var(--text);
  }
</style>
