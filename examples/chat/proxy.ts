import { type NextRequest, NextResponse } from 'next/server';

/** Stands in for a login: each browser gets a cookie of its own. */
export function proxy(request: NextRequest) {
  // With no login, this keeps out a site that points a name of its own at this machine.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/.test(request.headers.get('host') ?? '')) {
    return new NextResponse('Unknown host.', { status: 403 });
  }
  const response = NextResponse.next();
  if (!request.cookies.has('visitor'))
    response.cookies.set('visitor', crypto.randomUUID(), { httpOnly: true, sameSite: 'lax' });
  return response;
}
