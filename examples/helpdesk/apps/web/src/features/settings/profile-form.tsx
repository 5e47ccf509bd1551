import { Alert, Button, TextArea, TextField } from '@helpdesk/ui';
import { zodResolver } from '@hookform/resolvers/zod';
import { useForm } from 'react-hook-form';

import { useUser } from '@/features/auth/api';

import { profileSchema, useUpdateProfile, type Profile } from './api';

export function ProfileForm() {
  const user = useUser();
  const { mutate: updateProfile, isPending, isSuccess, error } = useUpdateProfile();
  const { register, handleSubmit, formState } = useForm<Profile>({
    resolver: zodResolver(profileSchema),
    defaultValues: { name: user?.name, signature: user?.signature },
  });

  return (
    <form className="card" onSubmit={handleSubmit((profile) => updateProfile(profile))}>
      <h2>Profile</h2>
      <TextField label="Display name" error={formState.errors.name?.message} {...register('name')} />
      <TextArea label="Signature" error={formState.errors.signature?.message} {...register('signature')} />
      <Alert error={error} />
      <div className="actions">
        {isSuccess && <span role="status">Profile saved</span>}
        <Button type="submit" variant="primary" loading={isPending}>
          Save profile
        </Button>
      </div>
    </form>
  );
}
