// Model-written example: a force-directed graph that d3 parses from CSV and draws outside React.
import { useEffect, useMemo, useRef, useState } from "react";
import * as d3 from "d3";

const CSV = `source,target,calls
web,gateway,9200
mobile,gateway,6100
gateway,auth,8800
gateway,catalog,5400
gateway,cart,2900
gateway,search,2100
cart,pricing,2600
cart,checkout,840
checkout,payments,790
checkout,inventory,820
checkout,email,410
catalog,inventory,1900
catalog,postgres,4700
search,catalog,950
auth,redis,8100
cart,redis,2700
payments,postgres,780
inventory,postgres,2300`;

const TIERS = {
  Client: ["web", "mobile"],
  Edge: ["gateway", "auth"],
  Storage: ["postgres", "redis"],
};
const tierOf = (id) => Object.keys(TIERS).find((tier) => TIERS[tier].includes(id)) ?? "Service";
const color = d3.scaleOrdinal(["Client", "Edge", "Service", "Storage"], d3.schemeTableau10);

export default function ServiceGraph() {
  const svgRef = useRef();
  const [selected, setSelected] = useState(null);
  const [minCalls, setMinCalls] = useState(0);
  const rows = useMemo(() => d3.csvParse(CSV, d3.autoType), []);

  useEffect(() => {
    const width = 640;
    const height = 420;
    const links = rows.filter((d) => d.calls >= minCalls).map((d) => ({ ...d }));
    const inbound = d3.rollup(rows, (v) => d3.sum(v, (d) => d.calls), (d) => d.target);
    const nodes = Array.from(new Set(links.flatMap((d) => [d.source, d.target])), (id) => ({ id, calls: inbound.get(id) ?? 0 }));
    const radius = d3.scaleSqrt([0, d3.max(nodes, (d) => d.calls)], [8, 24]);

    const svg = d3.select(svgRef.current).attr("viewBox", [-width / 2, -height / 2, width, height]);
    svg.selectAll("*").remove();
    const g = svg.append("g");
    svg.call(d3.zoom().scaleExtent([0.5, 4]).on("zoom", (event) => g.attr("transform", event.transform)));

    const simulation = d3
      .forceSimulation(nodes)
      .force("link", d3.forceLink(links).id((d) => d.id).distance(75))
      .force("charge", d3.forceManyBody().strength(-420))
      .force("x", d3.forceX().strength(0.05))
      .force("y", d3.forceY().strength(0.14))
      .stop()
      .tick(300);

    const link = g.append("g").attr("stroke", "#cbd5e1").selectAll("line").data(links).join("line")
      .attr("stroke-width", (d) => Math.sqrt(d.calls) / 18);

    const node = g.append("g").selectAll("g").data(nodes).join("g")
      .attr("class", "cursor-pointer")
      .on("click", (event, d) => setSelected(d))
      .call(
        d3.drag()
          .on("drag", (event, d) => {
            d.fx = event.x;
            d.fy = event.y;
            simulation.alpha(0.3).restart();
          })
          .on("end", (event, d) => {
            d.fx = d.fy = null;
          })
      );

    node.append("circle").attr("id", (d) => `node-${d.id}`).attr("r", (d) => radius(d.calls)).attr("fill", (d) => color(tierOf(d.id))).attr("stroke", "#fff").attr("stroke-width", 2);
    node.append("text").text((d) => d.id).attr("y", (d) => radius(d.calls)).attr("dy", "1em").attr("text-anchor", "middle").attr("class", "text-[20px] sm:text-[11px] fill-slate-600");

    function ticked() {
      link.attr("x1", (d) => d.source.x).attr("y1", (d) => d.source.y).attr("x2", (d) => d.target.x).attr("y2", (d) => d.target.y);
      node.attr("transform", (d) => `translate(${d.x},${d.y})`);
    }
    simulation.on("tick", ticked);
    ticked();

    return () => simulation.stop();
  }, [rows, minCalls]);

  return (
    <div className="p-5 max-w-3xl mx-auto">
      <div className="flex flex-wrap gap-2 items-end justify-between mb-3">
        <div>
          <h1 className="text-xl font-semibold text-slate-900">Service dependencies</h1>
          <p className="text-sm text-slate-500">
            {selected ? `${selected.id} receives ${d3.format(",")(selected.calls)} calls a minute` : "Click a service, drag it, or scroll to zoom"}
          </p>
        </div>
        <select value={minCalls} onChange={(e) => setMinCalls(+e.target.value)} className="border rounded-md px-2 py-1 text-sm">
          <option value={0}>All traffic</option>
          <option value={1000}>&ge; 1k calls</option>
          <option value={5000}>&ge; 5k calls</option>
        </select>
      </div>
      <svg ref={svgRef} className="w-full h-72 sm:h-[440px] bg-slate-50 border rounded-xl" />
      <div className="flex justify-center gap-5 mt-3 text-xs text-slate-600">
        {color.domain().map((tier) => (
          <span key={tier} className="flex items-center gap-1.5">
            <i className="w-3 h-3 rounded-full" style={{ backgroundColor: color(tier) }} />
            {tier}
          </span>
        ))}
      </div>
    </div>
  );
}
