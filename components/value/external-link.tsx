import type { ReactNode } from "react";

/** A link an agent wrote. It says where it leads, and anything but http(s) stays text. */
export function ExternalLink({ href = "", children }: { href?: string; children?: ReactNode }) {
  if (!/^https?:\/\//i.test(href) || !URL.canParse(href)) {
    return (
      <>
        {children} {href && children !== href && <span className="text-soft">({href})</span>}
      </>
    );
  }
  return (
    <>
      <a href={href} target="_blank" rel="noopener noreferrer nofollow" className="link">
        {children}
      </a>
      {children !== href && <span className="text-soft"> ({new URL(href).host})</span>}
    </>
  );
}
