import { Button, SelectField, TextField } from '@helpdesk/ui';
import { useState, type FormEvent } from 'react';
import { useSearchParams } from 'react-router-dom';

export function TicketFilters() {
  const [searchParams, setSearchParams] = useSearchParams();
  const [query, setQuery] = useState(searchParams.get('q') ?? '');
  const status = searchParams.get('status') ?? 'all';

  function handleSearch(event: FormEvent) {
    event.preventDefault();
    setSearchParams({ q: query, status });
  }

  return (
    <div className="filters">
      <form role="search" onSubmit={handleSearch}>
        <TextField
          label="Search tickets"
          type="search"
          name="query"
          placeholder="Words in the subject or description"
          value={query}
          onChange={(event) => setQuery(event.target.value)}
        />
        <Button type="submit">Search</Button>
      </form>
      <SelectField
        label="Status"
        value={status}
        onChange={(event) => setSearchParams({ q: query, status: event.target.value })}
      >
        <option value="all">All</option>
        <option value="open">Open</option>
        <option value="closed">Closed</option>
      </SelectField>
    </div>
  );
}
