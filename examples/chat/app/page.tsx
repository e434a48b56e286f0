import { redirect } from 'next/navigation';
import { connection } from 'next/server';

export default async function NewChat() {
  await connection();
  redirect(`/chat/${crypto.randomUUID()}`);
}
