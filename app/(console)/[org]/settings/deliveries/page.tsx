import { pageMember } from "@/app/_server/session";
import { DeliveryLog } from "@/components/channels/delivery-log";

export default async function DeliveriesPage({ params }: { params: Promise<{ org: string }> }) {
  await pageMember(params, "manager");
  return <DeliveryLog />;
}
