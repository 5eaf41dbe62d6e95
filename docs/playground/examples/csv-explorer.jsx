// Model-written example: a CSV explorer with a file input, papaparse, lodash and a download.
import React, { useState, useMemo, useCallback } from 'react';
import Papa from 'papaparse';
import _ from 'lodash';
import { Upload, Download, FileSpreadsheet, ChevronUp, ChevronDown } from 'lucide-react';

const SAMPLE_CSV = `Station,Region,Month,Rainfall (mm),Sunshine (h)
Harbour Point,Coast,January,112.4,58
Harbour Point,Coast,April,61.0,171
Harbour Point,Coast,July,48.7,224
"Mill Lane, Upper",Valley,January,84.2,49
"Mill Lane, Upper",Valley,April,55.9,158
"Mill Lane, Upper",Valley,July,52.3,203
High Tor,Upland,January,196.8,37
High Tor,Upland,April,104.5,139
High Tor,Upland,July,97.1,168
Salt Flats,Coast,January,71.6,66
Salt Flats,Coast,April,39.8,188
Salt Flats,Coast,July,,241`;

const PARSE_OPTIONS = { header: true, dynamicTyping: true, skipEmptyLines: true, transformHeader: (h) => h.trim() };
const PAGE_SIZE = 6;

const CsvExplorer = () => {
  const [dataset, setDataset] = useState(() => ({ name: 'weather-sample.csv', ...Papa.parse(SAMPLE_CSV, PARSE_OPTIONS) }));
  const [filter, setFilter] = useState('');
  const [sort, setSort] = useState({ field: null, order: 'asc' });
  const [page, setPage] = useState(0);

  const { fields } = dataset.meta;
  const [numericFields, textFields] = _.partition(fields, (f) => dataset.data.some((row) => _.isNumber(row[f])));
  const groupField = _.minBy(textFields, (f) => _.uniqBy(dataset.data, f).length);

  const handleFile = (event) => {
    const file = event.target.files?.[0];
    if (!file) return;
    Papa.parse(file, {
      ...PARSE_OPTIONS,
      complete: (results) => {
        setDataset({ name: file.name, ...results });
        setPage(0);
      },
      error: (error) => alert(`Could not read the file: ${error.message}`),
    });
  };

  const handleFilter = useCallback(
    _.debounce((value) => {
      setFilter(value.toLowerCase());
      setPage(0);
    }, 150),
    []
  );

  const rows = useMemo(() => {
    const matching = dataset.data.filter((row) => _.some(row, (value) => String(value).toLowerCase().includes(filter)));
    return sort.field ? _.orderBy(matching, [(row) => row[sort.field]], [sort.order]) : matching;
  }, [dataset, filter, sort]);

  const summary = _(rows)
    .groupBy(groupField)
    .map((group, name) => ({ name, mean: _.mean(_.compact(group.map((row) => row[numericFields[0]]))) || 0 }))
    .sortBy('mean')
    .reverse()
    .take(5)
    .value();

  const exportCsv = () => {
    const url = URL.createObjectURL(new Blob([Papa.unparse(rows)], { type: 'text/csv' }));
    const link = document.createElement('a');
    link.href = url;
    link.download = `filtered-${dataset.name}`;
    document.body.appendChild(link);
    link.click();
    document.body.removeChild(link);
    URL.revokeObjectURL(url);
  };

  const pages = _.chunk(rows, PAGE_SIZE);

  return (
    <div className="min-h-screen bg-gray-100 p-5">
      <div className="max-w-4xl mx-auto space-y-4">
        <div className="flex flex-wrap items-center gap-3">
          <FileSpreadsheet className="text-green-700" size={32} />
          <div className="flex-grow">
            <h1 className="text-xl font-bold leading-tight">{dataset.name}</h1>
            <p className="text-sm text-gray-500">{rows.length} rows × {fields.length} columns</p>
          </div>
          <input onChange={(e) => handleFilter(e.target.value)} placeholder="Filter rows…" className="px-3 py-2 text-sm border rounded shadow-sm" />
          <label className="flex items-center px-3 py-2 text-sm bg-white border rounded shadow-sm cursor-pointer hover:bg-gray-50">
            <Upload size={16} className="mr-2" /> Open CSV
            <input type="file" accept=".csv,text/csv" onChange={handleFile} className="hidden" />
          </label>
          <button onClick={exportCsv} className="flex items-center px-3 py-2 text-sm text-white bg-green-700 rounded shadow-sm hover:bg-green-800">
            <Download size={16} className="mr-2" /> Export
          </button>
        </div>

        {groupField && numericFields.length > 0 && (
          <div className="bg-white rounded-lg shadow p-4">
            <h2 className="text-sm font-semibold text-gray-700 mb-2">Mean {numericFields[0]} by {groupField}</h2>
            {summary.map(({ name, mean }) => (
              <div key={name} className="flex items-center text-sm py-0.5">
                <span className="w-24 truncate text-gray-600">{name}</span>
                <div className="flex-1 h-3 bg-gray-100 rounded-sm">
                  <div className="h-full bg-green-600 rounded-sm" style={{ width: `${(mean / summary[0].mean) * 100}%` }} />
                </div>
                <span className="w-16 text-right tabular-nums">{_.round(mean, 1)}</span>
              </div>
            ))}
          </div>
        )}

        <div className="bg-white rounded-lg shadow overflow-x-auto">
          <table className="min-w-full divide-y divide-gray-200 text-sm">
            <thead className="bg-gray-50">
              <tr>
                {fields.map((field) => (
                  <th
                    key={field}
                    onClick={() => setSort({ field, order: sort.field === field && sort.order === 'asc' ? 'desc' : 'asc' })}
                    className="px-4 py-2 text-left text-xs font-medium text-gray-500 uppercase tracking-wider cursor-pointer"
                  >
                    {field}
                    {sort.field === field && (sort.order === 'asc' ? <ChevronUp size={12} className="inline" /> : <ChevronDown size={12} className="inline" />)}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {(pages[page] || []).map((row, i) => (
                <tr key={i} className="even:bg-gray-50">
                  {fields.map((field) => (
                    <td key={field} className="px-4 py-2 whitespace-nowrap">
                      {_.isNil(row[field]) ? <span className="italic text-gray-300">empty</span> : String(row[field])}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
          <div className="flex items-center justify-end gap-3 px-4 py-2 border-t text-sm">
            <button disabled={page === 0} onClick={() => setPage(page - 1)} className="disabled:text-gray-300">← Previous</button>
            <span className="text-gray-500">Page {page + 1} of {Math.max(1, pages.length)}</span>
            <button disabled={page >= pages.length - 1} onClick={() => setPage(page + 1)} className="disabled:text-gray-300">Next →</button>
          </div>
        </div>
      </div>
    </div>
  );
};

export default CsvExplorer;
