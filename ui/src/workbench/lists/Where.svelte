<!-- A place in the code at the end of a row. Where room is short, the folders give way first. -->
<script lang="ts">
  import { baseName, visible } from '../../shared/text';

  let { file, line }: { file: string; line: number | null } = $props();
  const name = $derived(baseName(file));
</script>

<span class="muted small where" title={visible(file)}>
  <span class="clip folder">{visible(file.slice(0, -name.length))}</span>
  <span class="clip name">{visible(name)}{line ? `:${line}` : ''}</span>
</span>

<style>
  /* Folders with no room for an ellipsis wrap to a second line, which is cut off. */
  .where {
    display: flex;
    flex: 1 0 0;
    flex-flow: row-reverse wrap;
    min-width: min(200px, 34%);
    height: 1.4em;
    padding-left: 6px;
    overflow: hidden;
    line-height: 1.4;
  }

  .folder {
    flex: 1 0 4ch;
    max-width: max-content;
  }

  .name {
    flex: none;
    order: -1;
    max-width: 100%;
  }
</style>
