import { pageMember } from "@/app/_server/session";
import { DeliveryLog } from "@/components/channels/delivery-log";
import { CHANNEL_KINDS, CHANNEL_TYPES } from "@/lib/deliveries/channels/kinds";

export default async function DeliveriesPage({ params }: { params: Promise<{ org: string }> }) {
  await pageMember(params, "manager");
  const repeatableTypes = CHANNEL_TYPES.filter((type) => CHANNEL_KINDS[type].canSendTwice);
  return <DeliveryLog repeatableTypes={repeatableTypes} />;
}
