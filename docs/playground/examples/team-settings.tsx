// Model-written example: team settings with dialogs, menus, selects and toasts.
"use client"

import * as React from "react"
import { useState } from "react"
import { MoreHorizontal, Plus, Shield, Trash2, Mail, Info, UserCog } from "lucide-react"

import { cn } from "@/lib/utils"
import { Accordion, AccordionContent, AccordionItem, AccordionTrigger } from "@/components/ui/accordion"
import {
  AlertDialog,
  AlertDialogAction,
  AlertDialogCancel,
  AlertDialogContent,
  AlertDialogDescription,
  AlertDialogFooter,
  AlertDialogHeader,
  AlertDialogTitle,
} from "@/components/ui/alert-dialog"
import { Avatar, AvatarFallback, AvatarImage } from "@/components/ui/avatar"
import { Badge } from "@/components/ui/badge"
import { Button } from "@/components/ui/button"
import { Card, CardContent, CardDescription, CardFooter, CardHeader, CardTitle } from "@/components/ui/card"
import { Checkbox } from "@/components/ui/checkbox"
import {
  Dialog,
  DialogClose,
  DialogContent,
  DialogDescription,
  DialogFooter,
  DialogHeader,
  DialogTitle,
  DialogTrigger,
} from "@/components/ui/dialog"
import {
  DropdownMenu,
  DropdownMenuContent,
  DropdownMenuItem,
  DropdownMenuLabel,
  DropdownMenuSeparator,
  DropdownMenuTrigger,
} from "@/components/ui/dropdown-menu"
import { Input } from "@/components/ui/input"
import { Label } from "@/components/ui/label"
import { RadioGroup, RadioGroupItem } from "@/components/ui/radio-group"
import { Select, SelectContent, SelectItem, SelectTrigger, SelectValue } from "@/components/ui/select"
import { Separator } from "@/components/ui/separator"
import { Switch } from "@/components/ui/switch"
import { Table, TableBody, TableCell, TableHead, TableHeader, TableRow } from "@/components/ui/table"
import { Textarea } from "@/components/ui/textarea"
import { Toaster } from "@/components/ui/toaster"
import { Tooltip, TooltipContent, TooltipProvider, TooltipTrigger } from "@/components/ui/tooltip"
import { useToast } from "@/components/ui/use-toast"

enum Role {
  Owner = "owner",
  Admin = "admin",
  Member = "member",
  Viewer = "viewer",
}

interface Member {
  id: number
  name: string
  email: string
  role: Role
  pending?: boolean
}

const initialMembers: Member[] = [
  { id: 1, name: "Platform Lead", email: "platform@example.com", role: Role.Owner },
  { id: 2, name: "Design Desk", email: "design@example.com", role: Role.Admin },
  { id: 3, name: "Support Rota", email: "support@example.com", role: Role.Member },
  { id: 4, name: "Finance Audit", email: "finance@example.com", role: Role.Viewer },
]

const notificationOptions = [
  { key: "mentions", title: "Mentions", description: "When someone mentions you in a comment." },
  { key: "deploys", title: "Deployments", description: "When a deployment succeeds or fails." },
  { key: "billing", title: "Billing", description: "Invoices and changes to your plan." },
] as const

type NotificationKey = (typeof notificationOptions)[number]["key"]

export default function TeamSettings() {
  const { toast } = useToast()
  const [members, setMembers] = useState<Member[]>(initialMembers)
  const [removing, setRemoving] = useState<Member | null>(null)
  const [notifications, setNotifications] = useState<Record<NotificationKey, boolean>>({
    mentions: true,
    deploys: true,
    billing: false,
  })

  const invite = (email: string, role: Role) => {
    setMembers((prev) => [...prev, { id: Date.now(), name: email.split("@")[0]!, email, role, pending: true }])
    toast({ title: "Invitation sent", description: `${email} was invited as ${role}.` })
  }

  const changeRole = (id: number, role: Role) => {
    setMembers((prev) => prev.map((m) => (m.id === id ? { ...m, role } : m)))
  }

  const confirmRemove = () => {
    if (!removing) return
    setMembers((prev) => prev.filter((m) => m.id !== removing.id))
    toast({ title: "Member removed", description: `${removing.name} no longer has access.`, variant: "destructive" })
    setRemoving(null)
  }

  return (
    <TooltipProvider>
      <div className="min-h-screen bg-background text-foreground">
        <div className="container mx-auto max-w-3xl space-y-6 p-3 sm:p-6">
          <div className="flex flex-wrap items-start justify-between gap-4">
            <div className="space-y-1">
              <h1 className="text-2xl font-bold tracking-tight">Team settings</h1>
              <p className="text-sm text-muted-foreground">Manage who has access to this workspace.</p>
            </div>
            <InviteDialog onInvite={invite} />
          </div>

          <Separator />

          <Card>
            <CardHeader>
              <CardTitle className="flex items-center gap-2 text-lg">
                Members
                <Badge variant="secondary">{members.length} of 10 seats</Badge>
              </CardTitle>
              <CardDescription>Owners and admins can invite and remove people.</CardDescription>
            </CardHeader>
            <CardContent className="max-sm:px-2 max-sm:[&_td]:px-1 max-sm:[&_th]:px-1">
              <Table>
                <TableHeader>
                  <TableRow>
                    <TableHead>Name</TableHead>
                    <TableHead>Role</TableHead>
                    <TableHead className="w-[50px]">
                      <span className="sr-only">Actions</span>
                    </TableHead>
                  </TableRow>
                </TableHeader>
                <TableBody>
                  {members.map((member) => (
                    <MemberRow
                      key={member.id}
                      member={member}
                      onChangeRole={(role) => changeRole(member.id, role)}
                      onRemove={() => setRemoving(member)}
                    />
                  ))}
                </TableBody>
              </Table>
            </CardContent>
          </Card>

          <Card>
            <CardHeader>
              <CardTitle className="text-lg">Notifications</CardTitle>
              <CardDescription>Choose what the team hears about.</CardDescription>
            </CardHeader>
            <CardContent className="space-y-4">
              {notificationOptions.map(({ key, title, description }) => (
                <div key={key} className="flex items-center justify-between rounded-lg border p-3 shadow-sm">
                  <div className="space-y-0.5">
                    <Label htmlFor={key}>{title}</Label>
                    <p className="text-[0.8rem] text-muted-foreground">{description}</p>
                  </div>
                  <Switch
                    id={key}
                    checked={notifications[key]}
                    onCheckedChange={(checked) => setNotifications({ ...notifications, [key]: checked })}
                  />
                </div>
              ))}
              <div className="space-y-3 pt-2">
                <div className="flex items-center gap-1.5">
                  <Label>Digest frequency</Label>
                  <Tooltip>
                    <TooltipTrigger asChild>
                      <Info className="h-3.5 w-3.5 text-muted-foreground" />
                    </TooltipTrigger>
                    <TooltipContent>Digests are sent at 9:00 in each member&apos;s time zone.</TooltipContent>
                  </Tooltip>
                </div>
                <RadioGroup defaultValue="daily" className="flex gap-6">
                  {["never", "daily", "weekly"].map((value) => (
                    <div key={value} className="flex items-center space-x-2">
                      <RadioGroupItem value={value} id={`digest-${value}`} />
                      <Label htmlFor={`digest-${value}`} className="font-normal capitalize">
                        {value}
                      </Label>
                    </div>
                  ))}
                </RadioGroup>
              </div>
            </CardContent>
            <CardFooter className="border-t px-6 py-4">
              <Button onClick={() => toast({ title: "Preferences saved" })}>Save preferences</Button>
            </CardFooter>
          </Card>

          <Accordion type="single" collapsible className="w-full">
            <AccordionItem value="roles">
              <AccordionTrigger>What can each role do?</AccordionTrigger>
              <AccordionContent>
                Admins manage members and billing. Members can create and edit projects. Viewers have read-only access.
              </AccordionContent>
            </AccordionItem>
            <AccordionItem value="seats">
              <AccordionTrigger>How are seats billed?</AccordionTrigger>
              <AccordionContent>You are charged for each active seat at the end of the month.</AccordionContent>
            </AccordionItem>
          </Accordion>
        </div>

        <AlertDialog open={removing !== null} onOpenChange={(open) => !open && setRemoving(null)}>
          <AlertDialogContent>
            <AlertDialogHeader>
              <AlertDialogTitle>Remove {removing?.name}?</AlertDialogTitle>
              <AlertDialogDescription>
                They will lose access to every project in this workspace. This action cannot be undone.
              </AlertDialogDescription>
            </AlertDialogHeader>
            <AlertDialogFooter>
              <AlertDialogCancel>Cancel</AlertDialogCancel>
              <AlertDialogAction onClick={confirmRemove} className="bg-destructive text-destructive-foreground hover:bg-destructive/90">
                Remove member
              </AlertDialogAction>
            </AlertDialogFooter>
          </AlertDialogContent>
        </AlertDialog>
        <Toaster />
      </div>
    </TooltipProvider>
  )
}

function MemberRow({
  member,
  onChangeRole,
  onRemove,
}: {
  member: Member
  onChangeRole: (role: Role) => void
  onRemove: () => void
}) {
  const isOwner = member.role === Role.Owner
  const initials = member.name
    .split(" ")
    .map((part) => part[0])
    .join("")
    .toUpperCase()

  return (
    <TableRow className={cn(member.pending && "opacity-70")}>
      <TableCell>
        <div className="flex items-center gap-3">
          <Avatar className="hidden h-9 w-9 sm:flex">
            <AvatarImage src="/placeholder.svg?height=36&width=36" alt={member.name} />
            <AvatarFallback>{initials}</AvatarFallback>
          </Avatar>
          <div>
            <p className="font-medium leading-none">{member.name}</p>
            <p className="text-sm text-muted-foreground">{member.email}</p>
          </div>
        </div>
      </TableCell>
      <TableCell>
        <Badge variant={isOwner ? "default" : "outline"} className="capitalize">
          {isOwner && <Shield className="mr-1 h-3 w-3" />}
          {member.role}
        </Badge>
        {member.pending && <span className="ml-2 text-xs text-muted-foreground">Pending</span>}
      </TableCell>
      <TableCell>
        <DropdownMenu>
          <DropdownMenuTrigger asChild>
            <Button variant="ghost" size="icon" disabled={isOwner} aria-label={`Actions for ${member.name}`}>
              <MoreHorizontal className="h-4 w-4" />
            </Button>
          </DropdownMenuTrigger>
          <DropdownMenuContent align="end">
            <DropdownMenuLabel>Change role</DropdownMenuLabel>
            {Object.values(Role)
              .filter((role) => role !== Role.Owner && role !== member.role)
              .map((role) => (
                <DropdownMenuItem key={role} onClick={() => onChangeRole(role)}>
                  <UserCog className="mr-2 h-4 w-4" />
                  Make {role}
                </DropdownMenuItem>
              ))}
            <DropdownMenuSeparator />
            <DropdownMenuItem className="text-destructive focus:text-destructive" onClick={onRemove}>
              <Trash2 className="mr-2 h-4 w-4" />
              Remove
            </DropdownMenuItem>
          </DropdownMenuContent>
        </DropdownMenu>
      </TableCell>
    </TableRow>
  )
}

function InviteDialog({ onInvite }: { onInvite: (email: string, role: Role) => void }) {
  const [open, setOpen] = useState(false)
  const [email, setEmail] = useState("")
  const [role, setRole] = useState<Role>(Role.Member)

  function onSubmit(event: React.FormEvent<HTMLFormElement>) {
    event.preventDefault()
    onInvite(email, role)
    setEmail("")
    setOpen(false)
  }

  return (
    <Dialog open={open} onOpenChange={setOpen}>
      <DialogTrigger asChild>
        <Button>
          <Plus className="mr-2 h-4 w-4" /> Invite member
        </Button>
      </DialogTrigger>
      <DialogContent className="sm:max-w-[425px]">
        <form onSubmit={onSubmit}>
          <DialogHeader>
            <DialogTitle>Invite a teammate</DialogTitle>
            <DialogDescription>They&apos;ll get an email with a link to join.</DialogDescription>
          </DialogHeader>
          <div className="grid gap-4 py-4">
            <div className="grid gap-2">
              <Label htmlFor="email">Email</Label>
              <Input id="email" type="email" required placeholder="name@example.com" value={email} onChange={(e) => setEmail(e.target.value)} />
            </div>
            <div className="grid gap-2">
              <Label htmlFor="role">Role</Label>
              <Select value={role} onValueChange={(value) => setRole(value as Role)}>
                <SelectTrigger id="role">
                  <SelectValue placeholder="Select a role" />
                </SelectTrigger>
                <SelectContent>
                  <SelectItem value={Role.Admin}>Admin</SelectItem>
                  <SelectItem value={Role.Member}>Member</SelectItem>
                  <SelectItem value={Role.Viewer}>Viewer</SelectItem>
                </SelectContent>
              </Select>
            </div>
            <div className="grid gap-2">
              <Label htmlFor="message">Message (optional)</Label>
              <Textarea id="message" rows={2} placeholder="Welcome aboard!" />
            </div>
            <div className="flex items-center space-x-2">
              <Checkbox id="copy" defaultChecked />
              <Label htmlFor="copy" className="text-sm font-normal">
                Send me a copy
              </Label>
            </div>
          </div>
          <DialogFooter>
            <DialogClose asChild>
              <Button type="button" variant="outline">
                Cancel
              </Button>
            </DialogClose>
            <Button type="submit">
              <Mail className="mr-2 h-4 w-4" /> Send invite
            </Button>
          </DialogFooter>
        </form>
      </DialogContent>
    </Dialog>
  )
}
