import { Lexer, type MarkedToken, type Token, type Tokens } from "marked";
import { Fragment, type ReactNode } from "react";
import { ExternalLink } from "./external-link";

function each<Item>(items: Item[], drawOne: (item: Item) => ReactNode): ReactNode {
  return [...items.entries()].map(([place, item]) => (
    <Fragment key={place}>{drawOne(item)}</Fragment>
  ));
}

function drawAll(tokens: Token[]): ReactNode {
  return each(tokens as MarkedToken[], draw);
}

function drawTable({ header, rows }: Tokens.Table): ReactNode {
  return (
    <table>
      <thead>
        <tr>
          {each(header, ({ tokens }) => (
            <th>{drawAll(tokens)}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {each(rows, (cells) => (
          <tr>
            {each(cells, ({ tokens }) => (
              <td>{drawAll(tokens)}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

const WRAPPERS = {
  paragraph: "p",
  blockquote: "blockquote",
  strong: "strong",
  em: "em",
  del: "del",
} as const;

function draw(token: MarkedToken): ReactNode {
  switch (token.type) {
    case "paragraph":
    case "blockquote":
    case "strong":
    case "em":
    case "del": {
      const Wrapper = WRAPPERS[token.type];
      return <Wrapper>{drawAll(token.tokens)}</Wrapper>;
    }
    // An agent's headings are no part of the page's outline.
    case "heading":
      return <p className="font-semibold">{drawAll(token.tokens)}</p>;
    case "list": {
      const items = each(token.items, ({ tokens }) => <li>{drawAll(tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "table":
      return drawTable(token);
    case "code":
      return (
        <pre>
          <code>{token.text}</code>
        </pre>
      );
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      return (
        <ExternalLink href={token.href}>
          {token.text === token.href ? token.href : drawAll(token.tokens)}
        </ExternalLink>
      );
    case "text":
      return token.tokens ? drawAll(token.tokens) : token.text;
    case "escape":
      return token.text;
    case "br":
      return <br />;
    case "hr":
      return <hr />;
    // HTML stays text. So does an image: fetching it would tell its host who is reading.
    default:
      return token.raw;
  }
}

/** Only the tokens come from the library, so no markup of an agent's ever becomes an element. */
export default function MarkdownBody({ text }: { text: string }) {
  return (
    <div dir="auto" className="markdown">
      {drawAll(Lexer.lex(text))}
    </div>
  );
}
