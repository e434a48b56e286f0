import { z } from 'zod';

/** A web page or a document that an answer cites, as the AI SDK gives it. */
export const sourceSchema = z.discriminatedUnion('sourceType', [
  z.object({
    sourceType: z.literal('url'),
    id: z.string(),
    url: z.string(),
    title: z.string().optional(),
    providerMetadata: z.record(z.string(), z.unknown()).optional(),
  }),
  z.object({
    sourceType: z.literal('document'),
    id: z.string(),
    mediaType: z.string(),
    title: z.string(),
    filename: z.string().optional(),
    providerMetadata: z.record(z.string(), z.unknown()).optional(),
  }),
]);
export type Source = z.output<typeof sourceSchema>;
