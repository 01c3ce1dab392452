import { dialog, hasCode, type Command } from './command';

export const assistant = {
  ask: { ...dialog('Ask the assistant', { kind: 'ask', isAboutAll: false }, 'Ctrl+I'), when: hasCode },
  askAboutAll: {
    ...dialog('Ask the assistant about the whole audit', { kind: 'ask', isAboutAll: true }),
    when: hasCode,
  },
  stopAssistant: {
    title: 'Stop the assistant',
    keys: ['Ctrl+.'],
    when: (bench) => bench.assistant.run?.isRunning === true,
    run: (bench) => bench.assistant.run?.stop(),
  },
  resumeAssistant: {
    title: 'Resume the assistant',
    when: (bench) => bench.assistant.run?.canGoOn === true,
    run: (bench) => bench.assistant.run?.goOn(),
  },
  closeAssistantReport: {
    title: 'Close the assistant’s report',
    when: (bench) => bench.assistant.run?.isRunning === false,
    run: (bench) => (bench.assistant.run = undefined),
  },
  assistantSettings: dialog('Choose the assistant’s model', { kind: 'model' }),
} satisfies Record<string, Command>;
