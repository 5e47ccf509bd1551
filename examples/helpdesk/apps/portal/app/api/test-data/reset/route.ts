import { resetData } from '@/lib/requests';

export function POST() {
  resetData();
  return new Response(null, { status: 204 });
}
