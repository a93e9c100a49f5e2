import { api } from "@/lib/api/app";

// Serves the API under `npm run dev`. `holdpoint start` hands these requests straight to it.
async function handle(request: Request): Promise<Response> {
  return api.fetch(request);
}

export { handle as DELETE, handle as GET, handle as PATCH, handle as POST, handle as PUT };
