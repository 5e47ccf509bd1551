import { HttpClient } from '@angular/common/http';
import { Injectable } from '@angular/core';

export interface Draft {
  title: string;
  body: string;
  tone: string;
}

export interface Reply extends Draft {
  id: string;
  pinned: boolean;
}

@Injectable({ providedIn: 'root' })
export class RepliesService {
  constructor(private readonly http: HttpClient) {}

  search(q: string) {
    return this.http.get<Reply[]>('/api/replies', { params: { q } });
  }

  create(draft: Draft) {
    return this.http.post<Reply>('/api/replies', draft);
  }

  pin(id: string, pinned: boolean) {
    return this.http.put(`/api/replies/${id}/pin`, { pinned });
  }

  remove(id: string) {
    return this.http.delete(`/api/replies/${id}`);
  }
}
