import { parsePointer } from "../platform/json/value";

/** JSON Pointers as a tree, followed alongside the document so that matching stays linear. */
export interface PathNode {
  children: Map<string, PathNode>;
  /** Set where a pointer ends: who asked for the value to be hidden. */
  hiddenBy?: string;
}

export function hasWildcard(pointer: string): boolean {
  return parsePointer(pointer).includes("*");
}

export function pathTree(pointers: readonly string[], hiddenBy: string): PathNode[] {
  if (pointers.length === 0) return [];
  const root: PathNode = { children: new Map() };
  for (const pointer of pointers) {
    let node = root;
    for (const part of parsePointer(pointer)) {
      const child = node.children.get(part) ?? { children: new Map() };
      node.children.set(part, child);
      node = child;
    }
    node.hiddenBy = hiddenBy;
  }
  return [root];
}

/** The nodes that apply one level down. `*` is any key, and what is hidden stays so below. */
export function descendPathTree(nodes: PathNode[], key: string): PathNode[] {
  if (nodes.length === 0) return nodes;
  const below: PathNode[] = [];
  for (const node of nodes) {
    const named = node.hiddenBy ? node : node.children.get(key);
    const any = node.hiddenBy ? node : node.children.get("*");
    if (named) below.push(named);
    if (any && any !== named) below.push(any);
  }
  return below;
}

export function whoHides(nodes: PathNode[]): string | undefined {
  return nodes.find(({ hiddenBy }) => hiddenBy)?.hiddenBy;
}
