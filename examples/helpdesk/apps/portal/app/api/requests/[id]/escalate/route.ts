import { db } from '@/lib/requests';

export async function POST(_: Request, { params }: { params: Promise<{ id: string }> }) {
  const { id } = await params;
  const request = db.requests.find((each) => each.id === id);
  if (!request) return Response.json({ message: 'No such request' }, { status: 404 });
  request.escalated = true;
  return Response.json(request);
}
