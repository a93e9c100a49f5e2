import { ROLES } from "@/lib/access/roles";
import { humanize } from "@/lib/platform/text";

export const ROLES_EXPLAINED =
  "A viewer reads. An operator also answers. A manager also writes standing answers and routing, changes agents' settings and reveals hidden values. An admin also manages members, keys and channels.";

export function RoleOptions() {
  return ROLES.map((role) => (
    <option key={role} value={role}>
      {humanize(role)}
    </option>
  ));
}
