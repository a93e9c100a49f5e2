import type { MetadataRoute } from "next";

export default function manifest(): MetadataRoute.Manifest {
  return {
    name: "Holdpoint",
    short_name: "Holdpoint",
    description: "Decisions that agents have handed to you",
    start_url: "/",
    display: "standalone",
    background_color: "#ffffff",
    icons: [192, 512].flatMap((size) =>
      (["any", "maskable"] as const).map((purpose) => {
        return { src: `/icon-${size}.png`, sizes: `${size}x${size}`, type: "image/png", purpose };
      }),
    ),
  };
}
