import ReactMarkdown, { type Components } from "react-markdown";
import remarkGfm from "remark-gfm";
import { ExternalLink } from "./external-link";

const COMPONENTS: Components = {
  a: ExternalLink,
  // Fetching an image would tell its host who is reading, and could carry data out.
  img: ({ alt, src }) => <span className="text-soft">{`![${alt}](${src})`}</span>,
};

/** HTML in the source is shown as text. Addresses arrive whole, and the components judge them. */
export default function MarkdownBody({ text }: { text: string }) {
  return (
    <div dir="auto" className="markdown">
      <ReactMarkdown remarkPlugins={[remarkGfm]} components={COMPONENTS} urlTransform={String}>
        {text}
      </ReactMarkdown>
    </div>
  );
}
