import { ROLES } from "@/lib/access/roles";
import { humanize } from "@/lib/platform/text";

export const ROLES_EXPLAINED =
  "A viewer can only read. An operator can also answer escalations. A manager can also write standing answers and routing rules, change agents' settings and reveal hidden values. An admin can also manage members, keys and channels.";

export function RoleOptions() {
  return ROLES.map((role) => (
    <option key={role} value={role}>
      {humanize(role)}
    </option>
  ));
}
