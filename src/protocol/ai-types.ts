/** The AI SDK's types, for code that must not load the AI SDK at run time. */
export type {
  AssistantModelMessage,
  CallSettings,
  FilePart,
  FlexibleSchema,
  Instructions,
  LanguageModel,
  ModelMessage,
  StopCondition,
  Tool,
  ToolApprovalConfiguration,
  ToolCallPart,
  ToolChoice,
  ToolResultPart,
  ToolSet,
  UIMessage,
  UIMessageChunk,
} from 'ai';
