import * as React from "react";
const Keys = (props: object) => <p>{Object.keys(props).sort().join()}</p>;
const List = <Item extends string,>({ items }: { items: Item[] }) => <>{items.map((item) =>
  <React.Fragment key={item}>{item};</React.Fragment>)}</>;
const spread = { key: "inner", id: "x", children: "old" };
const before = <a key="first" {...spread} />, after = <a {...spread} key="last">new</a>;
export const actual = [before.key, before.props.children, after.key, after.props.children];
export default function App() {
	return (
		<div title="a &amp; b &unknown; &#65;&#x1F600;" lang='it"s \n'>
			AT&T &nbsp;&hellip; &#8364;5 & more
			two	lines{" "}
			<b> 🧭 地図 </b>   <i>  </i>
			{/* nothing */}
			<Keys b a="1" data-x={2} {...{ c: 3 }} />
			<List<"a" | "b"> items={["a", "b"]} />
			// not a comment
		</div>
	);
}
